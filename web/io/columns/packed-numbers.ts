// Several numbers in one cell: an embedding such as [0.1, -0.3, …], or a place such as 52.5, 13.4.

import { checkColumnCount } from "../../model/limits.js";
import { isNamed } from "../../model/name-hints.js";
import { CellCursor } from "../text/cell-cursor.js";
import { readPlainNumber } from "../text/plain-number.js";
import { presentTexts } from "./column-values.js";
import type { RawColumn } from "./scan-columns.js";

export interface Part {
  /** What follows the column's name. */
  suffix: string;
  numbers: Float64Array;
}

const point = ".".charCodeAt(0);
const number = /^-?\d+(?:\.\d*)?(?:e[-+]?\d+)?$/i;

export function packedTexts(cell: string): string[] {
  return cell
    .replace(/^(?:POINT ?)?[[({]|[\])}]$/g, "")
    .trim()
    .split(/[\s,]+/);
}

function suffixesOf(name: string, sample: readonly string[]): string[] | undefined {
  const [first] = sample;
  const isPlace = isNamed("place", name) || !!first?.startsWith("POINT");
  if (!first || !(isPlace || /^[[({]/.test(first))) return undefined;
  const { length } = packedTexts(first);
  const isList = (cell: string): boolean => {
    const pieces = packedTexts(cell);
    return pieces.length === length && pieces.every((piece): boolean => number.test(piece));
  };
  // (0, 10] and [1, 5] are more likely ranges or lists of answers.
  if (!sample.every(isList) || !sample.some((cell): boolean => cell.includes("."))) {
    return undefined;
  }
  if (length > 2) return Array.from({ length }, (_, part): string => `.${part + 1}`);
  if (length < 2 || !isPlace) return undefined;
  const isLongitudeFirst = first.startsWith("POINT") || /lo?ng?.*lat/i.test(name);
  return isLongitudeFirst ? [".longitude", ".latitude"] : [".latitude", ".longitude"];
}

/** Fills `values` from a cell's bytes, and tells whether it holds just so many numbers. */
function readList(
  cursor: CellCursor,
  [start, end]: [number, number],
  values: Float64Array,
): boolean {
  let count = 0;
  for (let at = start; at < end; at++) {
    const byte = cursor.bytes[at]!;
    if (byte < 45 || byte > 57) continue;
    at = count < values.length ? readPlainNumber(cursor, at, point, values, count++) : -1;
    if (at < 0 || at > end) return false;
  }
  return count === values.length;
}

/** A column for each of the numbers that every cell holds; none if the cells are not such lists. */
export function unpackNumbers(raw: RawColumn, name: string, bytes: Uint8Array): Part[] {
  const { numbers, entries, texts } = raw;
  if (numbers || !entries) return [];
  const suffixes = suffixesOf(name, presentTexts(raw, 12)) ?? [];
  checkColumnCount(suffixes.length);
  if (suffixes.length === 0 || suffixes.length * entries.length > 2 * bytes.length) return [];
  const parts = suffixes.map(
    (suffix): Part => ({ suffix, numbers: new Float64Array(entries.length) }),
  );
  const cursor = new CellCursor(bytes, ",");
  const values = new Float64Array(parts.length);
  for (let row = 0; row < entries.length; row++) {
    if (!readList(cursor, texts.span(entries[row]! - 1), values)) values.fill(Number.NaN);
    for (let part = 0; part < parts.length; part++) parts[part]!.numbers[row] = values[part]!;
  }
  return parts;
}
