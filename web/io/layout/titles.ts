// The lines above a table: titles, comments and export details.
import type { Body, Row } from "./sample.js";
import { isMostlyUnits } from "./subheadings.js";

export function isComment(row: Row | undefined): boolean {
  return /^(?:#(?![\da-f]{6}$|\d|n\/a)|%(?: |$)|\/\/|```)/i.test(row?.cells[0] ?? "");
}

export function isLabelledDetail({ cells, filled }: Row): boolean {
  return filled <= 2 && cells[0]!.endsWith(":") && !cells[1]?.endsWith(":");
}

/** A sentence cut at its spaces leaves pieces that are neither names nor values. */
export function isProse(row: Row, body: Body): boolean {
  const hasComma = ({ cells }: Row): boolean =>
    cells.some((cell): boolean => /^\p{L}+,$/u.test(cell));
  if (row.gap !== " ") return false;
  if (hasComma(row)) return !body.below(row).some(hasComma);
  const { values, words } = body.fit(row);
  return (
    values < words && row.cells.slice(1).some((cell): boolean => /^(?:of|for|the)$/.test(cell))
  );
}

/** Whether a row has a space after its first comma, as a sentence has, and no row below it does. */
export function isSpacedApart(row: Row, body: Body): boolean {
  return row.gap === ", " && !body.below(row).some(({ gap }): boolean => gap === ", ");
}

/** Whether a row has more cells than any below it. */
export function isOverlong(row: Row, body: Body): boolean {
  return body.below(row).every(({ cells }): boolean => cells.length < row.reach);
}

/** Files for other clustering programs open with their number of rows, and often that of columns. */
export function isRowCount({ cells, reach }: Row, body: Body, rowsBelow: number): boolean {
  const isShape = [body.width, body.width - 1].includes(+cells[1]!) && +cells[1]! > 1;
  return (
    rowsBelow > 8 && cells[0] === `${rowsBelow}` && (isShape || (reach === 1 && body.width > 1))
  );
}

export function isTitle(row: Row, next: Row | undefined, body: Body): boolean {
  if (row.cells[0]!.startsWith("```") || isLabelledDetail(row) || isProse(row, body)) return true;
  const isAlone = !!next?.followsBlank;
  if (isComment(row) && (row.cells.length !== body.width || isComment(next) || isAlone)) {
    return true;
  }
  const isAboveNames =
    next && body.fit(next).words > 0 && next.cells.length === body.width && !isMostlyUnits(next);
  if ((isAlone || isAboveNames) && isOverlong(row, body)) return true;
  // The header of pandas' index and one column is half blank.
  const hasCorner = row.cells[0] === "" && row.filled === body.usedWidth - 1;
  return row.filled < body.usedWidth * 0.6 && !(hasCorner && body.usedWidth === 2);
}
