import { type Camera, dataAt } from "./camera.js";
import { rowsWithin } from "./picking.js";
import type { DrawingTool, PlotProperties, Point } from "./properties.js";
import type { Scene } from "./scene.js";
import { inSlices } from "./slices.js";
import { shape } from "./svg.js";

/** In pixels. */
const brushRadius: Record<DrawingTool, number> = { place: 4, spray: 30, erase: 22 };
const placeSpacing = 16;
const sprayMs = 60;

export function isDrawingTool(tool: PlotProperties["tool"]): tool is DrawingTool {
  return tool !== undefined && tool in brushRadius;
}

/** Denser towards the middle. */
function sprayed([x, y]: Point): Point {
  const [angle, away] = [2 * Math.PI * Math.random(), brushRadius.spray * Math.random() ** 0.75];
  return [x + away * Math.cos(angle), y + away * Math.sin(angle)];
}

/** The lasso, and the brushes that place, spray and erase rows. */
export class Strokes {
  readonly #outline: SVGPathElement = shape("path", { class: "cp-lasso" });
  /** Points that were drawn, until a picture has them. */
  readonly #wet: SVGPathElement = shape("path", { class: "cp-wet" });
  readonly #brush: SVGCircleElement = shape("circle", { class: "cp-brush" });
  readonly marks: SVGGElement = shape("g", {}, [this.#outline, this.#wet, this.#brush]);
  readonly #properties: () => PlotProperties;
  readonly #camera: () => Camera;
  #tool: DrawingTool | "lasso" | undefined;
  #last: Point = [0, 0];
  #timer: ReturnType<typeof setInterval> | undefined;

  constructor(properties: () => PlotProperties, camera: () => Camera) {
    this.#properties = properties;
    this.#camera = camera;
  }

  get isActive(): boolean {
    return this.#tool !== undefined;
  }

  showBrush(at: Point | undefined): void {
    const { tool } = this.#properties();
    this.#brush.r.baseVal.value = at && isDrawingTool(tool) ? brushRadius[tool] : 0;
    [this.#brush.cx.baseVal.value, this.#brush.cy.baseVal.value] = at ?? [0, 0];
  }

  begin(tool: DrawingTool | "lasso", at: Point): void {
    this.cancel();
    this.#tool = tool;
    this.#last = at;
    if (tool === "lasso") this.#outline.setAttribute("d", `M${at}`);
    else this.#dab(tool);
    if (tool === "spray") this.#timer = setInterval((): void => this.#dab(tool), sprayMs);
  }

  move(at: Point): void {
    const tool = this.#tool;
    const moved = Math.hypot(at[0] - this.#last[0], at[1] - this.#last[1]);
    if (!tool || moved < (tool === "place" ? placeSpacing : 2)) return;
    this.#last = at;
    if (tool === "lasso") this.#extend(this.#outline, `L${at}`);
    else if (tool !== "spray") this.#dab(tool);
  }

  async end(scene: Scene | undefined): Promise<void> {
    const outline = this.#tool === "lasso" && this.#outline.getAttribute("d");
    this.cancel();
    if (!outline || !scene) return;
    const rows = await inSlices(rowsWithin(scene, outline));
    const { picture, onSelect } = this.#properties();
    if (picture === scene.picture) onSelect?.(rows!);
  }

  /** Drops a lasso; what a brush has drawn stays. */
  cancel(): void {
    const tool = this.#tool;
    this.#tool = undefined;
    clearInterval(this.#timer);
    this.#outline.removeAttribute("d");
    if (tool && tool !== "lasso") this.#report(tool, [], true);
  }

  /** Takes away the oldest `count` of the points that were drawn; all, unless a stroke is under way. */
  dry(count: number): void {
    const wet = this.#wet.getAttribute("d")?.split(/(?=M)/) ?? [];
    this.#wet.setAttribute("d", this.isActive ? wet.slice(Math.max(count, 0)).join("") : "");
  }

  #extend(path: SVGPathElement, commands: string): void {
    path.setAttribute("d", (path.getAttribute("d") ?? "") + commands);
  }

  #dab(tool: DrawingTool): void {
    const at = this.#last;
    const pixels = tool === "spray" ? [at, at, at].map(sprayed) : [at];
    if (tool !== "erase")
      this.#extend(this.#wet, pixels.map((pixel): string => `M${pixel}h0`).join(""));
    this.#report(tool, pixels, false);
  }

  #report(tool: DrawingTool, pixels: Point[], done: boolean): void {
    const camera = this.#camera();
    const reach = brushRadius[tool];
    this.#properties().onDraw?.({
      tool,
      points: pixels.map((pixel): Point => dataAt(camera, pixel)),
      radius: [(reach * camera.x.unit) / camera.scaleX, (reach * camera.y.unit) / -camera.scaleY],
      done,
    });
  }
}
