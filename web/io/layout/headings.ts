// How many columns a table has, and what its header calls them.
import { tooManyCells } from "../columns/scan-columns.js";
import { type CellCursor, quote, space } from "../text/cell-cursor.js";
import { commonest, kindOf, type Row } from "./sample.js";

/** R writes no name above its row names, which are words, a count or in quotes. */
function hasRowNames({ bytes }: CellCursor, header: Row, rows: readonly Row[]): boolean {
  const firsts = rows.map(({ cells }): string => cells[0]!);
  const isRising = firsts.every(
    (cell, i): boolean => /^\d+$/.test(cell) && +cell > +(firsts[i - 1] ?? 0),
  );
  return (
    rows.every(({ cells }): boolean => cells.length === header.cells.length + 1) &&
    rows.some(({ reach }): boolean => reach > header.cells.length) &&
    new Set(firsts).size === rows.length &&
    ((isRising && firsts[0] === "1") ||
      rows.every(
        ({ start, cells }): boolean => bytes[start] === quote || kindOf(cells[0]) === "word",
      ))
  );
}

/** One for each column, blank where the header has none. `rows` are a sample of the data. */
export function headingsOf(
  cursor: CellCursor,
  header: Row | undefined,
  rows: readonly Row[],
): string[] {
  const reach = Math.max(1, ...rows.map((row): number => row.reach));
  const usual = commonest(rows.map(({ cells }): number => cells.length))!;
  const names = header
    ? cursor.row(header.start, header.cells.length)
    : new Array<string>(Math.max(usual, rows[0]!.cells.length)).fill("");
  if (names[0] === "#" && cursor.separator === space && reach < names.length) names.shift();
  else if (header && hasRowNames(cursor, header, rows)) names.unshift("");
  else names[0] = names[0]!.replace(/^# (?!of )/, "");
  // Where the last column is blank, an unquoted separator shifts a value into it and no further.
  const fillsLast = rows.filter((row): boolean => row.reach === names.length);
  const areShifted =
    usual === names.length &&
    fillsLast.every(({ cells }): boolean => cells.length > usual) &&
    fillsLast.length * 2 < rows.length;
  const wide =
    rows.find((row): boolean => row.reach > names.length) ?? (areShifted && fillsLast[0]);
  if (wide)
    throw tooManyCells(
      cursor.bytes,
      wide.start,
      Math.max(wide.reach, names.length + 1),
      names.length,
    );
  return names;
}
