import type { Rgb } from "./theme.js";

/** Takes marks in CSS pixels, later ones on top. WebGL, a 2D canvas and SVG each have one. */
export interface Painter {
  /** `shape` is the palette's. A dot of `rimRadius` or more has a rim in the background's colour. */
  dot(x: number, y: number, radius: number, shape: number, colour: Rgb, alpha: number): void;
  line(x1: number, y1: number, x2: number, y2: number, pen: Pen): void;
  /** A tinted ellipse with a firmer outline. */
  disc(x: number, y: number, radiusX: number, radiusY: number, colour: Rgb, alpha: number): void;
}

export interface Pen {
  colour: Rgb;
  alpha: number;
  /** 0 is a hairline: one device pixel, and far cheaper. */
  width: number;
  isDashed: boolean;
}

export const rimRadius = 2.4;
export const rimWidth = 0.75;
export const dash = [4, 3] as const;
/** A disc's inside, as a share of its outline's opacity. */
export const discTint = 0.14;

export interface Surface {
  width: number;
  height: number;
  /** Device pixels for each CSS pixel. */
  ratio: number;
  background: Rgb;
}

/** A painter with a canvas of its own, whose work goes on after the calls return. */
export interface CanvasPainter extends Painter {
  readonly canvas: HTMLCanvasElement;
  begin(surface: Surface): void;
  /** Resolves, in a later task, once all marks so far are on the canvas. */
  settle(): Promise<void>;
  /** True when it can paint no more. */
  isLost(): boolean;
  destroy(): void;
}

export function sizeCanvas(canvas: HTMLCanvasElement, { width, height, ratio }: Surface): void {
  const [across, down] = [Math.round(width * ratio), Math.round(height * ratio)];
  if (canvas.width !== across) canvas.width = across;
  if (canvas.height !== down) canvas.height = down;
}
