import { slotShape } from "../palette.js";
import {
  type CanvasPainter,
  dash,
  discTint,
  type Pen,
  rimRadius,
  rimWidth,
  type Surface,
  sizeCanvas,
} from "./painter.js";
import { nextTask } from "./slices.js";
import { hex, type Rgb } from "./theme.js";

/** A canvas puts off its work, which would then come as one long task. */
const marksBetweenReads = 2048;

/** Paints on a 2D canvas: for browsers without WebGL2, after its context is lost, and for PNG. */
export class PlainPainter implements CanvasPainter {
  readonly canvas: HTMLCanvasElement = document.createElement("canvas");
  readonly #context: CanvasRenderingContext2D = this.canvas.getContext("2d", {
    willReadFrequently: true,
  })!;
  readonly #shapes: Path2D[] = [];
  #ratio = 1;
  #background = "";
  #colour: Rgb = -1;
  #marks = 0;

  begin(surface: Surface): void {
    sizeCanvas(this.canvas, surface);
    this.#ratio = surface.ratio;
    this.#background = hex(surface.background);
    this.#colour = -1;
    this.#place(0, 0, 1);
    this.#context.clearRect(0, 0, surface.width + 1, surface.height + 1);
  }

  dot(x: number, y: number, radius: number, shape: number, colour: Rgb, alpha: number): void {
    const context = this.#use(colour, alpha);
    if (radius < 1.3) {
      context.fillRect(x - 0.88 * radius, y - 0.88 * radius, 1.77 * radius, 1.77 * radius);
      return;
    }
    this.#shapes[shape] ??= new Path2D(slotShape(shape));
    this.#place(x, y, radius);
    if (radius >= rimRadius) {
      context.strokeStyle = this.#background;
      context.lineWidth = (2 * rimWidth) / radius;
      context.stroke(this.#shapes[shape]);
      this.#colour = -1;
    }
    context.fill(this.#shapes[shape]);
    this.#place(0, 0, 1);
  }

  line(x1: number, y1: number, x2: number, y2: number, pen: Pen): void {
    const context = this.#use(pen.colour, pen.alpha);
    context.lineWidth = pen.width || 1 / this.#ratio;
    if (pen.isDashed) context.setLineDash(dash);
    context.beginPath();
    context.moveTo(x1, y1);
    context.lineTo(x2, y2);
    context.stroke();
    if (pen.isDashed) context.setLineDash([]);
  }

  disc(x: number, y: number, radiusX: number, radiusY: number, colour: Rgb, alpha: number): void {
    const context = this.#use(colour, alpha);
    context.lineWidth = 1;
    context.beginPath();
    context.ellipse(x, y, radiusX, radiusY, 0, 0, 2 * Math.PI);
    context.stroke();
    context.globalAlpha = alpha * discTint;
    context.fill();
  }

  settle(): Promise<void> {
    return nextTask();
  }

  isLost(): boolean {
    return false;
  }

  destroy(): void {
    this.canvas.width = 0;
  }

  #place(x: number, y: number, scale: number): void {
    const ratio = this.#ratio;
    this.#context.setTransform(scale * ratio, 0, 0, scale * ratio, x * ratio, y * ratio);
  }

  #use(colour: Rgb, alpha: number): CanvasRenderingContext2D {
    const context = this.#context;
    if (++this.#marks % marksBetweenReads === 0) context.getImageData(0, 0, 1, 1);
    if (colour !== this.#colour) context.fillStyle = context.strokeStyle = hex(colour);
    this.#colour = colour;
    context.globalAlpha = alpha;
    return context;
  }
}
