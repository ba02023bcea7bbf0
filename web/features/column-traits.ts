import { namesOf } from "../model/column-names.js";
import { CoppiceError, type Notice } from "../model/errors.js";
import { quotedList } from "../model/format.js";
import type { Metric } from "../model/options.js";
import type { Column } from "../model/table.js";

/** Whether a distance is between positions, and so needs numbers. */
export function needsNumbers(metric: Metric | undefined): boolean {
  return !!metric && !["hamming", "jaccard", "gower"].includes(metric);
}

export function isBinary({ range }: Column): boolean {
  return !!range?.isWhole && range.min >= 0 && range.max <= 1;
}

/** Such as a rating or a number of legs, which is as much an answer as a measurement. */
export function isSmallCount({ range }: Column): boolean {
  return !!range?.isWhole && range.max - range.min <= 12;
}

export function split(
  columns: readonly Column[],
  test: (column: Column) => boolean,
): [passing: Column[], failing: Column[]] {
  return [columns.filter(test), columns.filter((column): boolean => !test(column))];
}

export function noneChosen(): CoppiceError {
  return new CoppiceError("no-columns", "No column is chosen. Choose at least one.");
}

export function leftOut(columns: readonly Column[], code: string, reason: string): Notice[] {
  if (columns.length === 0) return [];
  return [{ code, message: `Left out ${quotedList(namesOf(columns))}: ${reason}` }];
}
