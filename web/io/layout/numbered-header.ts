// Numbers name columns too: years, wavelengths, the 0, 1, 2 of pandas, or the rows' own names.
import { splitNumber } from "../columns/written-number.js";
import { type Body, kindOf, type Row, share } from "./sample.js";

/** What stands above the rows' names. ID alone may be Idaho, so it needs longer names below it. */
const cornerName = /^(?:(?:sample|subject|gene)(?:[ _]?(?:id|name))?|id|name)$/i;

function isYear(value: number): boolean {
  return Number.isInteger(value) && value >= 1800 && value <= 2100;
}

function stepsOf(values: readonly number[]): number[] {
  return values.slice(1).map((value, i): number => value - values[i]!);
}

function isMonotonic(values: readonly number[]): boolean {
  return stepsOf(values).every((step, _, [first]): boolean => step * first! > 0);
}

function isEven(values: readonly number[]): boolean {
  const steps = stepsOf(values);
  return (
    isMonotonic(values) && steps.every((step): boolean => Math.abs(step / steps[0]! - 1) < 1e-3)
  );
}

/** Whether the numbers are such as "10 mg" or "24h", above bare ones. */
function haveOwnUnits(cells: readonly string[], below: readonly string[]): boolean {
  const hasUnit = (cell: string): boolean => /^[%\p{L}]/u.test(splitNumber(cell)?.unit ?? "");
  return cells.every(hasUnit) && !below.some(hasUnit);
}

export function hasNumberedColumns(row: Row, body: Body): boolean {
  const columns = body
    .columnsOf("number")
    .filter((column): boolean => kindOf(row.cells[column]) === "number");
  const below = body.below(row);
  if (below.length === 0 || columns.length < 2) return false;
  const cellsOf = ({ cells }: Row): string[] =>
    columns.map((column): string => cells[column] ?? "");
  const numbersOf = (each: Row): number[] =>
    cellsOf(each).map((cell): number => +cell.replace(",", "."));
  const numbers = numbersOf(row);
  if (numbers.every(isYear) && isMonotonic(numbers)) {
    return share(below, (each): boolean => numbersOf(each).every(isYear)) < 0.2;
  }

  const firstCells = below.map(({ cells }): string => cells[0]!);
  const namesRows =
    cornerName.test(row.cells[0]!) &&
    !body.recurs(row, 0) &&
    firstCells.some((cell): boolean => !/^[A-Z]{2}$/.test(cell));
  if (namesRows || haveOwnUnits(cellsOf(row), below.flatMap(cellsOf))) return true;
  const hasCorner = row.cells[0] === "" && firstCells.every(Boolean);
  const isSquare =
    below.length <= numbers.length && firstCells.every((cell): boolean => row.cells.includes(cell));
  if (hasCorner && isSquare) return true;

  // Over many columns, as the wavelengths of a spectrum are, rising is pattern enough.
  const isSeries = numbers.length > 11 ? isMonotonic : isEven;
  const isUsual =
    numbers.length > 2 && share(below, (each): boolean => isSeries(numbersOf(each))) > 0.2;
  if (!isSeries(numbers) || isUsual) return false;
  const isCount = cellsOf(row)[0] === "0" && cellsOf(row)[1] === "1";
  const isWhole = (cell: string): boolean => /^\d+$/.test(cell);
  const standsOut =
    cellsOf(row).every(isWhole) &&
    share(below, (each): boolean => cellsOf(each).some(isWhole)) < 0.1;
  if (numbers.length > 2) return numbers.length > 7 || standsOut || (isCount && hasCorner);
  return isCount && (hasCorner || (standsOut && below.length > 8));
}
