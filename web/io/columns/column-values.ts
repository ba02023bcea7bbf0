// Turns a scanned column into numbers or dates, if that is what it mostly holds.
import type { Notice } from "../../model/errors.js";
import { formatCount, plural, quoted } from "../../model/format.js";
import type { NumberRange } from "../../model/table.js";
import { byCount } from "./categories.js";
import { type DateOrder, isDate, readDate } from "./dates.js";
import type { Dictionary } from "./dictionary.js";
import { isMissingNumber, type MissingCodes } from "./missing-cells.js";
import type { RawColumn } from "./scan-columns.js";
import {
  isNumber,
  markOf,
  otherMark,
  readAngle,
  splitNumber,
  valueUnder,
} from "./written-number.js";

/** What each distinct text of a column is worth: NaN if missing, infinity if it cannot be read. */
export interface TextValues {
  values: Float64Array;
  /** Rows with a value, plain numbers included, and rows that cannot be read. */
  readable: number;
  unreadable: number;
  notices: Notice[];
}

export const unreadable: number = Number.POSITIVE_INFINITY;

/** Some of a column's texts, without those that mean "no value". */
export function presentTexts({ texts }: RawColumn, count: number = 200): string[] {
  return texts.sample(count).filter((text): boolean => !isMissingNumber(text));
}

export function plainCount({ texts }: RawColumn, rowCount: number): number {
  let count = rowCount;
  for (let index = 0; index < texts.size; index++) count -= texts.count(index);
  return count;
}

export function tally(
  texts: Dictionary,
  values: Float64Array,
  readable: number,
  notices: Notice[],
): TextValues {
  const result = { values, readable, unreadable: 0, notices };
  values.forEach((value, index): void => {
    if (value === unreadable) result.unreadable += texts.count(index);
    else if (!Number.isNaN(value)) result.readable += texts.count(index);
  });
  return result;
}

/** Saves reading a million names one by one to learn that they are not numbers. */
export function mayHoldNumbers(raw: RawColumn): boolean {
  if (raw.numbers) return true;
  const sample = presentTexts(raw);
  return sample.filter(isNumber).length * 3 > sample.length;
}

function hasLargePlainNumber({ numbers, entries }: RawColumn): boolean {
  return !!numbers?.some((value, row): boolean => !entries?.[row] && Math.abs(value) > 1);
}

export function numberValues(
  raw: RawColumn,
  name: string,
  rowCount: number,
  codes: MissingCodes,
): TextValues {
  const { texts, mark } = raw;
  const values = new Float64Array(texts.size).fill(Number.NaN);
  const units: string[] = new Array(texts.size).fill("");
  const unitCounts = new Map<string, number>();
  let stray: string | undefined;
  for (let index = 0; index < texts.size; index++) {
    const text = texts.text(index);
    if (isMissingNumber(text) || codes.has(text)) continue;
    const number = splitNumber(text);
    let value = readAngle(text);
    if (number && Number.isNaN(value)) {
      const isStray = markOf(number) === otherMark(mark);
      if (isStray) stray ??= text;
      value = valueUnder(number, isStray ? otherMark(mark) : mark);
      const { unit } = number;
      units[index] = unit;
      if (unit) unitCounts.set(unit, (unitCounts.get(unit) ?? 0) + texts.count(index));
    }
    values[index] = Number.isNaN(value) ? unreadable : value;
  }

  const notices: Notice[] = [];
  const plain = plainCount(raw, rowCount);
  const usual = byCount(unitCounts)[0] ?? "";
  // A word after a few of the numbers, as in "12 million", may well change their meaning.
  const isUnit = /^[%°\p{Sc}]/u.test(usual) || (unitCounts.get(usual) ?? 0) > plain;
  const isShare = usual === "%" && !hasLargePlainNumber(raw);
  units.forEach((unit, index): void => {
    if (unit && (unit !== usual || !isUnit)) values[index] = unreadable;
    else if (unit && isShare) values[index] = +(values[index]! / 100).toPrecision(15);
  });
  if (isShare) {
    const message = `Column ${quoted(name)} holds percentages, read as fractions: 50% is 0.5.`;
    notices.push({ code: "percentages", message });
  }
  if (stray !== undefined) {
    const message = `Column ${quoted(name)} has both decimal marks. In cells such as ${quoted(stray)}, "${otherMark(mark)}" was read as the decimal mark.`;
    notices.push({ code: "mixed-decimal-marks", message });
  }
  return tally(texts, values, plain, notices);
}

export function mayHoldDates(raw: RawColumn): boolean {
  const sample = presentTexts(raw);
  return sample.filter(isDate).length * 2 > sample.length;
}

/** `isAmbiguous` if no cell tells whether the day or the month comes first, and it matters. */
export function dateValues(
  { texts }: RawColumn,
  codes: MissingCodes,
): TextValues & { isAmbiguous: boolean } {
  const read = (order: DateOrder): TextValues => {
    const values = Float64Array.from({ length: texts.size }, (_, index): number => {
      const text = texts.text(index);
      if (isMissingNumber(text) || codes.has(text)) return Number.NaN;
      const value = readDate(text, order);
      return Number.isNaN(value) ? unreadable : value;
    });
    return tally(texts, values, 0, []);
  };
  const dayFirst = read("day-first");
  const mayDiffer = texts.sample(200).some((text): boolean => /^\d\d?[-/]/.test(text));
  const monthFirst = mayDiffer ? read("month-first") : dayFirst;
  const isAmbiguous =
    monthFirst.readable === dayFirst.readable &&
    dayFirst.values.some((value, index): boolean => !Object.is(value, monthFirst.values[index]));
  return { ...(monthFirst.readable > dayFirst.readable ? monthFirst : dayFirst), isAmbiguous };
}

/** One value a row, NaN where missing. The scanned numbers are completed in place. */
export function spreadValues(
  raw: RawColumn,
  { values }: TextValues,
  codes: MissingCodes,
): Float64Array {
  const { entries } = raw;
  const numbers = raw.numbers ?? new Float64Array(entries!.length);
  for (let row = 0; entries && row < entries.length; row++) {
    if (entries[row] === 0) continue;
    const value = values[entries[row]! - 1]!;
    numbers[row] = value === unreadable ? Number.NaN : value;
  }
  for (const code of codes.numbers) {
    for (let row = 0; row < numbers.length; row++) {
      if (numbers[row] === code) numbers[row] = Number.NaN;
    }
  }
  return numbers;
}

export function unreadableNotices(
  raw: RawColumn,
  read: TextValues,
  name: string,
  kind: string,
): Notice[] {
  if (read.unreadable === 0) return [];
  const row = raw.entries!.findIndex((entry): boolean => read.values[entry - 1] === unreadable);
  const text = raw.texts.text(raw.entries![row]! - 1);
  const others =
    read.unreadable > 1 ? `, as do ${plural(read.unreadable - 1, "more such cell")}` : "";
  const message = `Row ${formatCount(row + 1)}, column ${quoted(name)}: ${quoted(text)} is not a ${kind} like the rest and counts as missing${others}. Correct it, or give it as a missing code.`;
  return [{ code: "unreadable-cell", message }];
}

export function rangeOf(numbers: Float64Array): { range: NumberRange; missingCount: number } {
  let min = Number.POSITIVE_INFINITY;
  let max = Number.NEGATIVE_INFINITY;
  let isWhole = true;
  let missingCount = 0;
  for (let row = 0; row < numbers.length; row++) {
    const value = numbers[row]!;
    if (value < min) min = value;
    if (value > max) max = value;
    if (Number.isNaN(value)) missingCount++;
    else if (isWhole && value !== Math.floor(value)) isWhole = false;
  }
  return { range: { min, max, isWhole }, missingCount };
}
