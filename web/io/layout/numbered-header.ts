// Numbers name columns too: years, wavelengths, the 0, 1, 2 of pandas, or the rows' own names.
import { type Body, kindOf, type Row, share } from "./sample.js";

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
  const hasCorner = row.cells[0] === "" && firstCells.every(Boolean);
  const isSquare =
    below.length <= numbers.length && firstCells.every((cell): boolean => row.cells.includes(cell));
  if (hasCorner && isSquare) return true;

  const isEvenBelow =
    numbers.length > 2 && share(below, (each): boolean => isEven(numbersOf(each))) > 0.2;
  if (!isEven(numbers) || isEvenBelow) return false;
  const isCount = cellsOf(row)[0] === "0" && cellsOf(row)[1] === "1";
  const isWhole = (cell: string): boolean => /^\d+$/.test(cell);
  const standsOut =
    cellsOf(row).every(isWhole) &&
    share(below, (each): boolean => cellsOf(each).some(isWhole)) < 0.1;
  if (numbers.length > 2) return numbers.length > 7 || standsOut || (isCount && hasCorner);
  return isCount && (hasCorner || (standsOut && below.length > 8));
}
