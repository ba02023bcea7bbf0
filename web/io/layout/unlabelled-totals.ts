// Last rows that hold the sums, means or standard deviations of the others, though nothing says so.
import { CoppiceError } from "../../model/errors.js";
import { formatCount } from "../../model/format.js";
import type { Table } from "../../model/table.js";
import { CellCursor } from "../text/cell-cursor.js";
import { lineAt } from "../text/row-index.js";
import { lastPlace, readRow } from "./sample.js";

const mostRows = 3;
/** Chance would have to be this unlikely, in bits. */
const [doubtful, certain] = [11, 14];

type Statistic = "sum" | "mean" | "deviation";

interface Statistics {
  count: number;
  sum: number;
  mean: number;
  deviation: number;
  least: number;
  greatest: number;
  /** The most that rounding the terms can have done to their sum. */
  rounding: number;
}

/** By how many of the last numbers are left out. */
function statisticsOf(numbers: Float64Array): Statistics[] {
  const origin = numbers.find(Number.isFinite)!;
  const found: Statistics[] = [];
  let count = 0;
  let sum = 0;
  let squares = 0;
  let least = 0;
  let greatest = 0;
  for (let row = 0, left = mostRows; left > 0; left--) {
    for (const end = numbers.length - left; row < end; row++) {
      const value = numbers[row]! - origin;
      if (Number.isNaN(value)) continue;
      count++;
      sum += value;
      squares += value * value;
      if (value < least) least = value;
      if (value > greatest) greatest = value;
    }
    const deviation = Math.sqrt((squares - sum ** 2 / count) / (count - 1));
    found[left] = {
      count,
      sum: sum + origin * count,
      mean: origin + sum / count,
      deviation,
      least: origin + least,
      greatest: origin + greatest,
      rounding: count * lastPlace(origin || 1),
    };
  }
  return found;
}

/** How unlikely it is that a value of the column is a statistic, to its last digit. NaN if it is not. */
function matchBits(value: number, all: Statistics, name: Statistic): number {
  const unit = lastPlace(value || 1);
  // The terms of a sum may have been rounded after it was taken.
  const slack = Math.abs(all[name]) * (name === "sum" ? 1e-4 : 1e-9);
  const error = Math.abs(value - all[name]);
  if (all.count < 3 || error > Math.min(unit, 1, name === "sum" ? all.rounding : 1) * 0.501 + slack)
    return Number.NaN;
  const beyond = Math.min(Math.abs(value - all.mean) / all.deviation || 0, 4);
  const span = 2.5 * all.deviation + Math.abs(value - all.mean);
  // A sum that one far row makes up is also just another row of that one's group.
  const toEnd = Math.min(Math.abs(value - all.least), Math.abs(value - all.greatest));
  const room = name === "sum" ? Math.min(span, 8 * toEnd) : span;
  return Math.log2(1 + room / Math.max(unit, 2 * error)) + (room < span ? 0 : beyond);
}

/**
 * Data matches by design too. People place points at a centre and round ones between two groups,
 * and in a series that doubles each value is nearly the sum of those before it.
 */
function couldBeDesigned(
  value: number,
  all: Statistics,
  name: Statistic,
  isAlone: boolean,
): boolean {
  const unit = lastPlace(value || 1);
  const isAt = (other: number): boolean => Math.abs(value - other) <= unit / 1000;
  if (name === "sum") return isAt(2 * all.greatest) || isAt(2 * all.least);
  return (
    name === "mean" &&
    (isAt((all.least + all.greatest) / 2) || (isAlone && Math.abs(value) < 100 * unit))
  );
}

/** The evidence that each row from `end` on sums up those before `end`. */
function totalsBits(
  { columns, files, rowCount }: Table,
  end: number,
  statistics: Statistics[][],
): number {
  const { bytes, reading, rowStarts } = files[0]!;
  const measures = columns.filter(({ numbers, isInstant }): boolean => !!numbers && !isInstant);
  let least = Number.POSITIVE_INFINITY;
  for (let row = end; row < rowCount && least > 0; row++) {
    const { cells, followsBlank } = readRow(
      new CellCursor(bytes, reading.separator),
      rowStarts[row]!,
    );
    const isApart = followsBlank || (!cells[0] && columns[0]!.missingCount <= rowCount - end);
    const bitsAs = (name: Statistic): number =>
      measures.reduce((bits, { numbers }, at): number => {
        const value = numbers![row]!;
        if (Number.isNaN(bits + value) || (value === 0 && name === "sum")) return bits;
        statistics[at] ??= statisticsOf(numbers!);
        const others = statistics[at][rowCount - end]!;
        const isData = !isApart && couldBeDesigned(value, others, name, end + 1 === rowCount);
        return bits + matchBits(value, others, name) * (isData ? 0 : 1);
      }, 0) || 0;
    const bits = Math.max(bitsAs("sum"), bitsAs("mean"), row > end ? bitsAs("deviation") : 0);
    if (bits === 0) return 0;
    // Means also fill the gaps in a record, which then has a name.
    const hasName = columns.some(({ position, numbers }): boolean => !numbers && !!cells[position]);
    if (hasName && bits > bitsAs("sum")) least = Math.min(least, bits - 6, doubtful);
    else least = Math.min(least, bits + (isApart ? 9 : 0));
  }
  return least;
}

/** How many of the table's last rows are such. */
export function countUnlabelledTotals(table: Table): number {
  const { bytes, reading, rowStarts } = table.files[0]!;
  const statistics: Statistics[][] = [];
  for (let count = Math.min(mostRows, table.rowCount - 3); count > 0; count--) {
    const bits = totalsBits(table, table.rowCount - count, statistics);
    if (bits >= certain) return count;
    if (bits < doubtful) continue;
    throw new CoppiceError(
      "ambiguous-footer",
      `Line ${formatCount(lineAt(bytes, rowStarts.at(-count)!))} could be data, or the sums or means of the rows above. Set footer rows to ${reading.footerRows} to keep it, or to ${reading.footerRows + count} to pass over it.`,
    );
  }
  return 0;
}
