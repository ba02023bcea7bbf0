// What a column is for, from its values and its name. No guess depends on the order of the rows.
import { isNamed, wordsOf } from "../../model/name-hints.js";
import type { Column, ColumnRole, NumberRange } from "../../model/table.js";

export interface NumberFacts {
  name: string;
  numbers: Float64Array;
  range: NumberRange;
  present: number;
  /** How many columns the file has, and whether they have names. */
  width: number;
  hasHeader: boolean;
}

/** Counts no further than `most`. */
export function countDistinct(numbers: Float64Array, most: number): number {
  const seen = new Set<number>();
  for (let row = 0; row < numbers.length && seen.size < most; row++) {
    if (!Number.isNaN(numbers[row]!)) seen.add(numbers[row]!);
  }
  return seen.size;
}

/**
 * Whether the values are those of a count, in any order. It may lack a few or start over, but
 * measurements would leave far more whole numbers in their range unused.
 */
function isCount({ numbers, range, present }: NumberFacts): boolean {
  const span = range.max - range.min + 1;
  const byChance = span * Math.exp(-present / span);
  if (span > present * 1.1 || (span !== present && byChance < 10)) return false;
  const seen = new Uint8Array(span);
  for (let row = 0; row < numbers.length; row++) {
    if (!Number.isNaN(numbers[row]!)) seen[numbers[row]! - range.min] = 1;
  }
  const unused = seen.reduce((count, isSeen): number => count + 1 - isSeen, 0);
  const isEachOnce = unused === span - present;
  return isEachOnce || (range.min <= 1 && unused < byChance / 10 - 1);
}

function isSerial(facts: NumberFacts): boolean {
  const { name, numbers, range, present, width, hasHeader } = facts;
  const sample = Math.min(present, 2000);
  const hasDistinct = (share: number): boolean => countDistinct(numbers, sample) >= sample * share;
  if (isNamed("serial", name) || isNamed("naming", name)) return present > 2 && hasDistinct(0.4);
  // R and pandas give their row names no name.
  if (hasHeader && name === "") return present > 1 && hasDistinct(0.9);
  if (width < 3 || isNamed("axis", name)) return false;
  // Telephone and account numbers: long, all of one length, and each different.
  const isLong = range.min >= 1e8 && String(range.min).length === String(range.max).length;
  if (
    isLong &&
    present >= 20 &&
    range.max - range.min < 1e7 * present &&
    hasDistinct(1) &&
    !/\b(?:amount|revenue|population|gdp|price|value|total|bytes)\b/.test(wordsOf(name))
  ) {
    return true;
  }
  const startsLow = range.min === 0 || range.min === 1;
  const enough = startsLow ? (hasHeader ? 6 : 8) : 20;
  return present >= enough && isCount(facts);
}

function isCalendar({ name, range }: NumberFacts): boolean {
  if (isNamed("year", name)) return range.isWhole && range.min >= 1000 && range.max <= 2200;
  const isDayOrMonth =
    range.isWhole && range.min >= 1 && range.max <= (/month/i.test(name) ? 12 : 31);
  if (isDayOrMonth && /^(?:day|month)$/i.test(name)) return true;
  if (isNamed("moment", name) && range.min >= 1e9) return true;
  const maySerial = range.min > 3000 && range.max < 55_000 && (range.min > 15_000 || range.isWhole);
  if (maySerial && isNamed("occasion", name)) return true;
  // Spreadsheet serial numbers, 20240131 and seconds since 1970 are all large.
  return isNamed("date", name) && range.min >= 10_000;
}

export function numberRole(facts: NumberFacts): ColumnRole {
  const { name, numbers, range, present, width } = facts;
  if (present === 0 || (range.min === range.max && numbers.length > 1)) return "constant";
  if (width === 1) return "number";
  if (isCalendar(facts)) return "date";
  if (!range.isWhole) return "number";
  if (isNamed("label", name)) {
    return countDistinct(numbers, 1001) > 1000 ? "identifier" : "category";
  }
  if (isNamed("identifier", name)) {
    return countDistinct(numbers, 51) > Math.min(50, present / 2) ? "identifier" : "category";
  }
  return isSerial(facts) ? "identifier" : "number";
}

/** `sample` holds some of the `distinct` texts. */
export function textRole(
  name: string,
  sample: readonly string[],
  distinct: number,
  present: number,
): ColumnRole {
  if (isNamed("remark", name) && distinct > 2) return "text";
  const isNaming =
    name === "" ||
    isNamed("identifier", name) ||
    isNamed("naming", name) ||
    isNamed("serial", name);
  const mostlyDistinct = isNaming
    ? distinct > present / 2 && distinct > 1
    : (present >= 8 && distinct >= present * 0.95) || (present >= 60 && distinct > present / 2);
  if (!mostlyDistinct && distinct <= 100_000) return "category";
  const words = sample.reduce((sum, text): number => sum + text.split(" ", 50).length, 0);
  return words > 4 * sample.length ? "text" : "identifier";
}

function mostlyWithin({ numbers }: Column, low: number, high: number): boolean {
  let [inside, outside] = [0, 0];
  for (const value of numbers!) {
    if (value >= low && value <= high) inside++;
    else if (!Number.isNaN(value)) outside++;
  }
  return inside > outside;
}

/** Marks the first latitude and the longitude nearest to it, if there are both. */
export function markCoordinates(columns: readonly Column[]): void {
  const find = (role: "latitude" | "longitude", low: number, high: number): Column[] => {
    const given = columns.filter((column): boolean => column.role === role);
    const fits = (column: Column): boolean =>
      !!column.range &&
      isNamed(role, column.name) &&
      ((column.range.min >= low && column.range.max <= high) || mostlyWithin(column, low, high));
    return given.length > 0 ? given : columns.filter(fits);
  };
  const [latitude] = find("latitude", -90, 90);
  if (!latitude) return;
  const gap = (column: Column): number =>
    Math.abs(column.position - latitude.position) +
    Math.abs(column.name.length - latitude.name.length) / 2;
  const [longitude] = find("longitude", -180, 360)
    .filter((column): boolean => column !== latitude)
    .sort((a, b): number => gap(a) - gap(b));
  if (!longitude) return;
  latitude.role = "latitude";
  longitude.role = "longitude";
}
