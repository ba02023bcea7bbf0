// Columns to the rows that the core takes.
import { rankCodes } from "../model/rank-codes.js";
import type { Column } from "../model/table.js";

function copyNumbers(numbers: Float64Array, values: Float64Array, at: number, step: number): void {
  for (let i = 0; i < numbers.length; i++) values[at + i * step] = numbers[i]!;
}

function copyCodes(codes: Int32Array, values: Float64Array, at: number, step: number): void {
  for (let i = 0; i < codes.length; i++) {
    values[at + i * step] = codes[i]! < 0 ? Number.NaN : codes[i]!;
  }
}

export function rowMajor(
  columns: readonly Column[],
  rowCount: number,
  categorical: Uint8Array,
): Float64Array {
  const width = columns.length;
  const values = new Float64Array(rowCount * width);
  const sources = columns.map((column, j): Float64Array | Int32Array =>
    categorical[j] ? (column.codes ?? rankCodes(column.numbers!).codes) : column.numbers!,
  );
  // A block of rows at a time, so that the rows being filled stay in the cache.
  const block = Math.max(64, Math.floor(2 ** 14 / width));
  for (let from = 0; from < rowCount; from += block) {
    const to = Math.min(from + block, rowCount);
    sources.forEach((source, j): void => {
      const [part, at] = [source.subarray(from, to), from * width + j];
      if (part instanceof Float64Array) copyNumbers(part, values, at, width);
      else copyCodes(part, values, at, width);
    });
  }
  return values;
}

/** A triangle of distances stands for the whole square. */
export function mirror(values: Float64Array, size: number): void {
  for (let i = 0; i < size; i++) {
    for (let j = 0; j < size; j++) {
      if (Number.isNaN(values[i * size + j]!)) {
        values[i * size + j] = i === j ? 0 : values[j * size + i]!;
      }
    }
  }
}
