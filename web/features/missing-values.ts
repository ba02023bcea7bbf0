// The core leaves out rows that lack too much. This says which, and why.
import type { Notice } from "../model/errors.js";
import { formatCount, plural, quoted, quotedList } from "../model/format.js";
import type { Column } from "../model/table.js";

/** For each row, how many of the columns it lacks; undefined if none lacks any. */
export function gapsByRow(columns: readonly Column[], rowCount: number): Uint16Array | undefined {
  const gappy = columns.filter(({ missingCount }): boolean => missingCount > 0);
  if (gappy.length === 0) return undefined;
  const gaps = new Uint16Array(rowCount);
  for (const { numbers, codes } of gappy) {
    for (let row = 0; row < rowCount; row++) {
      if (numbers ? Number.isNaN(numbers[row]!) : codes![row]! < 0) gaps[row]!++;
    }
  }
  return gaps;
}

export function countOver(gaps: Uint16Array | undefined, most: number): number {
  return gaps?.reduce((count, gap): number => count + (gap > most ? 1 : 0), 0) ?? 0;
}

/** `allowed` is how many columns a row may lack and still be placed. */
export function missingNotices(
  columns: readonly Column[],
  gaps: Uint16Array | undefined,
  allowed: number,
): Notice[] {
  if (!gaps) return [];
  const names = columns
    .filter(({ missingCount }): boolean => missingCount > 0)
    .sort((a, b): number => b.missingCount - a.missingCount)
    .map(({ name }): string => name);
  const unplaced = countOver(gaps, allowed);
  if (unplaced === 0) {
    const message = `${plural(countOver(gaps, 0), "row lacks", "rows lack")} values in ${quotedList(names, 2)}. Rows are compared on the values that they have.`;
    return [{ code: "missing-values", message }];
  }
  const first = formatCount(gaps.findIndex((gap): boolean => gap > allowed) + 1);
  const lack = allowed === 0 ? "a value" : "too many values";
  const message = `${unplaced === 1 ? `1 row (row ${first}) lacks` : `${formatCount(unplaced)} rows (from row ${first}) lack`} ${lack} in ${quotedList(names, names.join().length < 80 ? 6 : 3)}, and ${unplaced === 1 ? "is" : "are"} in no cluster (label 0).`;
  return [{ code: "missing-rows", message }];
}

/** Old software and instruments write -999 and the like where they have no value. */
export function sentinelNotices(columns: readonly Column[]): Notice[] {
  for (const { name, numbers, range } of columns) {
    for (const end of range ? [range.min, range.max] : []) {
      if (!/^(?:-99|-?9{3,})(?:\.9+)?$/.test(String(end))) continue;
      if (
        !numbers!.every(
          (value): boolean => value === end || !(Math.abs(value - end) < Math.abs(end) / 2),
        )
      ) {
        continue;
      }
      const message = `In column ${quoted(name)}, ${end} lies far from every other value. If it means "no value", give it as a missing code.`;
      return [{ code: "possible-missing-code", message }];
    }
  }
  return [];
}

/** Under cosine, a row of zeros points nowhere. */
export function zeroRowNotices(values: Float64Array, dimensions: number): Notice[] {
  let count = 0;
  let first = 0;
  for (let start = 0; start < values.length; start += dimensions) {
    let at = start;
    while (at < start + dimensions && values[at] === 0) at++;
    if (at === start + dimensions && count++ === 0) first = start / dimensions + 1;
  }
  if (count === 0) return [];
  const message = `${plural(count, "row is", "rows are")} all zeros (first, row ${formatCount(first)}). With no direction for the cosine distance, such a row is in no cluster (label 0).`;
  return [{ code: "zero-rows", message }];
}
