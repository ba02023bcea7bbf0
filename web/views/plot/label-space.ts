import type { Box } from "./camera.js";

const cellSize = 4;

/** Keeps labels within the frame and off one another: first come, first served. */
export class LabelSpace {
  readonly #columns: number;
  readonly #rows: number;
  readonly #taken: Uint8Array;

  constructor({ width, height }: Box) {
    this.#columns = Math.ceil(width / cellSize);
    this.#rows = Math.ceil(height / cellSize);
    this.#taken = new Uint8Array(this.#columns * this.#rows);
  }

  /** Keeps later labels off a point in the frame. */
  block(x: number, y: number): void {
    this.#taken[Math.floor(y / cellSize) * this.#columns + Math.floor(x / cellSize)] = 1;
  }

  /** Takes the box centred on x, y if it is free. */
  claim(x: number, y: number, width: number, height: number): boolean {
    const left = Math.floor((x - width / 2) / cellSize);
    const right = Math.ceil((x + width / 2) / cellSize);
    const top = Math.floor((y - height / 2) / cellSize);
    const bottom = Math.ceil((y + height / 2) / cellSize);
    const columns = this.#columns;
    if (!(left >= 0 && top >= 0 && right <= columns && bottom <= this.#rows)) return false;
    for (let row = top; row < bottom; row++) {
      for (let column = left; column < right; column++) {
        if (this.#taken[row * columns + column]) return false;
      }
    }
    for (let row = top; row < bottom; row++) {
      this.#taken.fill(1, row * columns + left, row * columns + right);
    }
    return true;
  }
}
