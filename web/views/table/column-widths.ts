import { cumsum, sum } from "d3";
import type { ListedColumn } from "../../model/rows.js";

/** Generous for digits and for most text, at the table's font size. */
const characterPixels = 8.2;
const paddingPixels = 18;
/** Longer text is cut short, unless the table has width to spare. */
const usualMostPixels = 280;
const mostHeadingCharacters = 22;

export function widthOfCharacters(count: number): number {
  return Math.ceil(count * characterPixels + paddingPixels);
}

/** Where each column starts, and the last one ends, in a table that has `room` pixels for them. */
export function columnEdges(columns: readonly ListedColumn[], room: number): Float64Array {
  // A heading needs room for the sorting arrow, and a number for one digit that the sample lacked.
  const wanted = columns.map(({ name, length, isNumber }): number =>
    widthOfCharacters(
      Math.max(Math.min(name.length, mostHeadingCharacters) + 1, length + Number(isNumber)),
    ),
  );
  const usual = wanted.map((width): number => Math.min(width, usualMostPixels));
  const lacking = sum(wanted) - sum(usual);
  const granted = Math.min(1, Math.max(0, room - sum(usual)) / (lacking || 1));
  return cumsum([
    0,
    ...usual.map((width, at): number => Math.floor(width + granted * (wanted[at]! - width))),
  ]);
}
