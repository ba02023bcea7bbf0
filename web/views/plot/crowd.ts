// Where rows far outnumber the pixels, one mark stands for all those in a cell about its own size,
// and is the stronger the more they are. That shows density, and bounds the marks by the frame.
import type { Scene } from "./scene.js";
import { overRange, type Work } from "./slices.js";

/** Rows by their place in a list, of which every `step`th is taken. */
export interface RowList {
  length: number;
  step: number;
  /** Left out, the list is all rows. */
  rows?: ArrayLike<number>;
}

export function isCrowded({ picture, radius }: Scene): boolean {
  return picture.positions.length / 2 > 50_000 && radius < 1.7;
}

/** Calls `paint` with one row of each cell that has any, and an opacity for it. */
export function* paintCrowd(
  { picture, camera, radius }: Scene,
  { length, step, rows }: RowList,
  paint: (row: number, x: number, y: number, opacity: number) => void,
): Work {
  const { positions } = picture;
  const cell = Math.max(1, 1.25 * radius);
  const [columns, lines] = [
    Math.ceil(camera.frame.width / cell),
    Math.ceil(camera.frame.height / cell),
  ];
  const [scaleX, scaleY, shiftX, shiftY] = [
    camera.scaleX,
    camera.scaleY,
    camera.shiftX,
    camera.shiftY,
  ].map((pixels): number => pixels / cell) as [number, number, number, number];
  /** For each cell, its count and its latest row. */
  const cells = new Int32Array(2 * columns * lines);
  let squares = 0;
  let total = 0;
  const count = (begin: number, end: number): void => {
    let [grown, found] = [0, 0];
    for (let i = begin; i < end; i += step) {
      const row = rows ? rows[i]! : i;
      const x = shiftX + scaleX * positions[2 * row]!;
      const y = shiftY + scaleY * positions[2 * row + 1]!;
      if (!(x >= 0 && y >= 0 && x < columns && y < lines)) continue;
      const at = 2 * ((y | 0) * columns + (x | 0));
      grown += Math.min(2 * cells[at]!++ + 1, 1000);
      cells[at + 1] = row;
      found++;
    }
    squares += grown;
    total += found;
  };
  yield* overRange(length, count, step);

  // Full strength is at twice the count that a typical row's cell has.
  const full = Math.max((2 * squares) / total, 3);
  const least = Math.min(0.3 * radius + 0.08 * Math.sqrt(step) + 0.08, 0.7);
  yield* overRange(columns * lines, (begin, end): void => {
    for (let i = begin; i < end; i++) {
      if (cells[2 * i] === 0) continue;
      const row = cells[2 * i + 1]!;
      const x = cell > 1 ? cell * (shiftX + scaleX * positions[2 * row]!) : (i % columns) + 0.5;
      const y =
        cell > 1
          ? cell * (shiftY + scaleY * positions[2 * row + 1]!)
          : Math.floor(i / columns) + 0.5;
      paint(
        row,
        x,
        y,
        Math.min(least + (1 - least) * Math.sqrt((cells[2 * i]! - 1) / (full - 1)), 1),
      );
    }
  });
}
