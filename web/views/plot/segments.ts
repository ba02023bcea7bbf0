import type { Painter, Pen } from "./painter.js";
import type { Scene } from "./scene.js";

/** The line between two rows, in pixels. One is reused for a whole layer. */
export class Segment {
  x = 0;
  y = 0;
  dx = 0;
  dy = 0;
  /** The part that is in the frame, as shares of its length. */
  #enter = 0;
  #leave = 1;
  readonly #scene: Scene;
  /** On a map, a wider line is one that goes round the back of the globe. */
  readonly #widest: number;

  constructor(scene: Scene) {
    const { picture, camera } = scene;
    this.#scene = scene;
    this.#widest = picture.kind === "map" ? (180 / picture.x.unit) * camera.scaleX : Infinity;
  }

  /** Moves to a pair of rows, and says whether there is anything to see. */
  join(source: number, target: number): boolean {
    const { positions } = this.#scene.picture;
    const { scaleX, scaleY, shiftX, shiftY, frame } = this.#scene.camera;
    this.x = shiftX + scaleX * positions[2 * source]!;
    this.y = shiftY + scaleY * positions[2 * source + 1]!;
    this.dx = shiftX + scaleX * positions[2 * target]! - this.x;
    this.dy = shiftY + scaleY * positions[2 * target + 1]! - this.y;
    if (!(this.dx * this.dx + this.dy * this.dy > 0.4) || Math.abs(this.dx) > this.#widest) {
      return false;
    }
    this.#enter = 0;
    this.#leave = 1;
    this.#clip(this.x, this.dx, frame.width);
    this.#clip(this.y, this.dy, frame.height);
    return this.#enter < this.#leave;
  }

  /** Paints the part between two shares of its length. */
  paint(painter: Painter, pen: Pen, from: number, to: number): void {
    const { x, y, dx, dy } = this;
    const start = Math.max(from, this.#enter);
    const end = Math.min(to, this.#leave);
    if (start < end) painter.line(x + start * dx, y + start * dy, x + end * dx, y + end * dy, pen);
  }

  /** The square of the distance to a pixel. */
  squaredDistance(x: number, y: number): number {
    const { dx, dy } = this;
    const along = ((x - this.x) * dx + (y - this.y) * dy) / (dx * dx + dy * dy);
    const share = Math.max(0, Math.min(along, 1));
    return (this.x + share * dx - x) ** 2 + (this.y + share * dy - y) ** 2;
  }

  /** Liang and Barsky's clipping, along one axis. */
  #clip(start: number, step: number, size: number): void {
    const end = start + step;
    if (start >= 0 && start <= size && end >= 0 && end <= size) return;
    const low = (-2 - start) / step;
    const high = (size + 2 - start) / step;
    this.#enter = Math.max(this.#enter, Math.min(low, high));
    this.#leave = Math.min(this.#leave, Math.max(low, high));
  }
}
