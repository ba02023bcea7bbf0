// The rows between a header and the data: units, a rule, or the questions of a survey.
import { type Body, isCapitalised, isRule, kindOf, type Row, share } from "./sample.js";

const unit =
  /^(?:[([].*[)\]]|-+|units?|einheit|text|string|date|[ymd/.-]{6,10}|[%°‰$€£#].{0,3}|(?:[kcmµμn]?[mgls]|ft|in|lbs?|h|min)[23²³]?(?:\/.{1,4})?|deg(?:rees?)?|years?|days?|count)$/i;
/** Such as "approx 12" or "<0.5". */
const strayNumber = /(?:^|[ <>~])\d+(?:[.,]\d+)?$/;

function cellsIn({ cells }: Row, columns: readonly number[]): string[] {
  return columns.map((column): string => cells[column] ?? "").filter(Boolean);
}

function areUnits(cells: readonly string[]): boolean {
  return cells.every((cell): boolean => unit.test(cell));
}

export function isMostlyUnits({ cells }: Row): boolean {
  return share(cells.filter(Boolean), (cell): boolean => unit.test(cell)) > 0.5;
}

/** Words in place of its numbers do not make a heading of a row such as "Ann, absent, approx 12". */
export function mayBeRecord(row: Row, body: Body): boolean {
  const overValues = cellsIn(row, body.valued);
  return (
    share(overValues, (cell): boolean => strayNumber.test(cell)) >= 0.5 ||
    (cellsIn(row, body.columnsOf("word")).some(isCapitalised) &&
      share(overValues, (cell): boolean => /^\p{Ll}{3,}$/u.test(cell)) === 1)
  );
}

export function isSubheading(row: Row, body: Body): boolean {
  const { values, words } = body.fit(row);
  if (values > 0 || body.below(row).length === 0) return false;
  if (isRule(row)) return true;
  const recurs = (cell: string, column: number): boolean =>
    kindOf(cell) !== "blank" && body.recursBelow(row, column);
  if (row.cells.some(recurs)) return false;
  if (body.isUnlikeAnswers(row)) return true;

  const [overWords, overValues] = [cellsIn(row, body.columnsOf("word")), cellsIn(row, body.valued)];
  if (words === 0) {
    // A dash says that a column has no unit, unless the rows below use it for "no value".
    const isDash = (column: number): boolean =>
      row.cells[column] === "-" && !body.recursBelow(row, column);
    const isMarked =
      overWords.some((cell): boolean => /^[([]|^units?$/i.test(cell)) || body.valued.some(isDash);
    return isMarked && areUnits(overWords) && areUnits(overValues);
  }
  if (areUnits(overValues)) return true;
  if (mayBeRecord(row, body)) return false;
  // One word throughout, beside a name, is a row's way of saying that it has no values.
  return (
    areUnits(overWords) || new Set(overValues).size > 1 || overValues[0]!.split(" ").length > 2
  );
}
