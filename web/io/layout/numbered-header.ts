// Numbers name columns too: years, wavelengths, the 0, 1, 2 of pandas, or the rows' own names.
// A row is taken for whichever describes it in fewer bits: a series of names, or one more row of data.
import { markOf, splitNumber, valueUnder } from "../columns/written-number.js";
import { labelBits } from "./row-labels.js";
import { type Body, kindOf, lastPlace, type Row } from "./sample.js";

/** How much must speak for numbers being names, in bits. */
export const doubtfulBits: number = 10;
export const certainBits: number = 15;
const [mostRows, mostColumns] = [100, 40];
/** The bits of a first cell that is enough to cast doubt on any numbers. */
const strongLabel = 9;

function valueIn(cell: string = ""): number {
  const number = splitNumber(cell);
  return number ? valueUnder(number, markOf(number) === "," ? "," : ".") : Number.NaN;
}

/** The digits past the sixth say nothing either way. */
function bitsOf(choices: number): number {
  return Math.min(Math.log2(choices), 20);
}

function ascending(a: number, b: number): number {
  return a - b;
}

function median(values: readonly number[]): number {
  return values.toSorted(ascending)[values.length >> 1]!;
}

/** The first value, and then the step to each of the others. */
function stepsOf(values: readonly number[]): number[] {
  return values.map((value, i): number => +(value - (values[i - 1] ?? 0)).toPrecision(9));
}

function isOrdered(values: readonly number[]): boolean {
  const steps = stepsOf(values).slice(1);
  return steps.every((step): boolean => step * steps[0]! > 0);
}

/** Names are round, and mostly follow each other at one step. */
function bitsAsNames(values: readonly number[]): number {
  const spelt = (value: number): number => 3 + bitsOf(1 + Math.abs(value) / lastPlace(value));
  return stepsOf(values).reduce((bits, step, i, steps): number => {
    if (i === 0) return step === 0 || step === 1 ? 1 : isYear(step) ? 5 : spelt(step);
    const change = Math.abs(step - steps[i - 1]!);
    const rounding = Math.min(Math.abs(step) / 20, 1.5 * lastPlace(step));
    if (i > 1 && change < rounding) return bits + (change ? 2 : 0.3);
    const turn = step === 0 || step * steps[Math.max(1, i - 1)]! < 0 ? 5 : 0;
    return bits + turn + (step === 1 ? 1 : Math.min(spelt(step), spelt(values[i]!)));
  }, 0);
}

function isYear(value: number): boolean {
  return Number.isInteger(value) && value >= 1900 && value <= 2100;
}

/** A value costs the digits that it takes to reach it from the middle of its column, or from its own group. */
function bitsAsData(values: readonly number[], rows: readonly number[][]): number {
  return values.reduce((bits, value, i): number => {
    const column = rows.map((row): number => row[i]!).filter(Number.isFinite);
    if (column.length === 0) return bits;
    const middle = median(column);
    const spread = median(column.map((other): number => Math.abs(other - middle)));
    const unit = Math.min(lastPlace(value || 1), median(column.map(lastPlace)));
    const alike = column.filter((other): boolean => other === value).length;
    const reach = 1 + (3 * (spread + Math.abs(value - middle))) / unit;
    const distances = column.map((other): number => Math.abs(other - value)).sort(ascending);
    const inGroup = (column.length + 1) * (1 + (distances[1] ?? Number.POSITIVE_INFINITY) / unit);
    return bits + bitsOf(Math.min(reach, inGroup, (column.length + 1) / alike));
  }, 0);
}

/** Whether the numbers are such as "10 mg" or "24h", above bare ones. */
function haveOwnUnits(cells: readonly string[], below: readonly string[]): boolean {
  const hasUnit = (cell: string): boolean => /^[%\p{L}]/u.test(splitNumber(cell)?.unit ?? "");
  return cells.every(hasUnit) && !below.some(hasUnit);
}

/** By how many times its range each column's value lies outside it, and away from `next`. */
function gapsOf(
  values: readonly number[],
  next: readonly number[],
  rows: readonly number[][],
): { outside: number; toNext: number }[] {
  return values.map((value, i): { outside: number; toNext: number } => {
    const column = rows.map((each): number => each[i]!).filter(Number.isFinite);
    const [min, max] = [Math.min(...column), Math.max(...column)];
    return {
      outside: Math.max(min - value, value - max) / (max - min),
      toNext: Math.abs(value - next[i]!) / (max - min),
    };
  });
}

function decimalsIn(cell: string): number {
  return /[.,](\d+)$/.exec(cell)?.[1]?.length ?? 0;
}

/** The evidence of the first of `lines`, with `label` bits from its other cells. */
function seriesBits(lines: readonly string[][], label: number): number {
  const [cells, ...below] = lines as [string[], ...string[][]];
  const [values, next, ...rows] = lines.map((line): number[] => line.map(valueIn)) as [
    number[],
    number[],
    ...number[][],
  ];
  const gaps = gapsOf(values, next, rows);
  const outside = Math.min(...gaps.map((gap): number => gap.outside));
  const isSeries = values.length > 1 && isOrdered(values);
  const isWrittenApart = cells.every((cell, i): boolean =>
    below.every((line): boolean => decimalsIn(line[i]!) !== decimalsIn(cell)),
  );
  if (isSeries && isWrittenApart && outside > 3 && rows.length > 1 && label >= 0)
    return Number.POSITIVE_INFINITY;
  const asNames = bitsAsNames(values);
  if (values.length < 3 && asNames > 12 && label <= strongLabel) return 0;

  const apart = outside > 1 && rows.length > 3 ? Math.min(4 + 2 * Math.log2(outside), 14) : 0;
  const ways = [bitsAsData(values, rows)];
  if (!apart) ways.push(bitsAsData(stepsOf(values), rows.map(stepsOf)));
  // Among rows that are series themselves, only a far plainer one stands out.
  const alike = rows.filter(
    (each): boolean => isOrdered(each) && each[0]! < each[1]! === values[0]! < values[1]!,
  );
  const areYears = values.every(isYear);
  if (label < strongLabel && !areYears && values.length > 2 && alike.length > rows.length * 0.3) {
    ways.push(...alike.map(bitsAsNames));
  }
  // Nobody pads a name with zeros.
  const padding = 8 * cells.filter((cell): boolean => /\.\d*00(?:e|$)/i.test(cell)).length;
  const bits = Math.min(...ways) - asNames - padding + label + apart;
  if (label >= strongLabel) return bits + (isSeries ? 5 : 0);

  // A count or a clock in the first column starts at a round value, and so does what it measures.
  const isClock =
    rows.length > 2 &&
    rows.every(([first], i): boolean => first! > (rows[i - 1] ?? values)[0]!) &&
    gaps[0]!.toNext < 0.6;
  if (isClock && gaps.every(({ toNext }): boolean => toNext < 0.6)) return 0;
  if (!(isSeries || (apart > 7 && new Set(values).size > 2) || (label > 0 && areYears))) return 0;
  const isNamed = values.length > 2 && (label > 4 || areYears);
  return bits + (isClock ? -6 : isNamed ? 5 : 0);
}

/** The most that a few bare numbers can say. Round ones may be an outlier that someone typed. */
function mostBitsOf(values: readonly number[]): number {
  const counts = values.every((value, i): boolean => value === i || value === i + 1);
  // A few measurements are often in order by chance.
  const isUneven = values.length < 8 && bitsAsNames(values) > 9 * values.length;
  if (isUneven && !values.every(Number.isInteger)) return 0;
  if (values.length > 3 || counts || values.every(isYear)) return Number.POSITIVE_INFINITY;
  return values.every((value): boolean => Number.isInteger(value) && value >= 0) ? doubtfulBits : 0;
}

/** How many bits speak for a row with numbers being the header. `next` is the row after it. */
export function headerBits(row: Row, next: Row | undefined, body: Body): number {
  const columns = body
    .columnsOf("number")
    .filter((column): boolean => kindOf(row.cells[column]) === "number")
    .slice(0, mostColumns);
  const below = body.below(row);
  if (!next || below.length === 0 || columns.length === 0) return 0;
  const cellsOf = ({ cells }: Row): string[] =>
    columns.map((column): string => cells[column] ?? "");
  const isSquare =
    row.cells[0] === "" &&
    below.length <= row.filled &&
    below.every(({ cells }): boolean => !!cells[0] && row.cells.includes(cells[0]));
  if (columns.length > 1 && (isSquare || haveOwnUnits(cellsOf(row), below.flatMap(cellsOf)))) {
    return Number.POSITIVE_INFINITY;
  }
  const step = Math.ceil(below.length / mostRows);
  const some = below.filter((_, i): boolean => i % step === 0);
  const label = labelBits(row, [next, ...below], body);
  const bits = seriesBits([row, next, ...some].map(cellsOf), label);
  return label > 0 ? bits : Math.min(bits, mostBitsOf(cellsOf(row).map(valueIn)));
}
