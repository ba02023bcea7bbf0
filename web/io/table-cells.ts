// A table's cells as they came, read from the file's text on demand.
import type { Column, Table } from "../model/table.js";
import { packedTexts } from "./columns/packed-numbers.js";
import { CellCursor } from "./text/cell-cursor.js";

/** The parts of one cell are asked for one after another. */
let latest = { cell: "", pieces: [""] };

function partOf(cell: string, part: number | undefined): string {
  if (part === undefined) return cell;
  if (latest.cell !== cell) latest = { cell, pieces: packedTexts(cell) };
  return latest.pieces[part] ?? "";
}

/** One text for each of the table's columns. */
export function rowCells(table: Table, row: number): string[] {
  const byFile = table.files.map(({ bytes, reading, rowStarts, headings }): string[] =>
    new CellCursor(bytes, reading.separator).row(rowStarts[row] ?? bytes.length, headings.length),
  );
  return table.columns.map(({ file, position, part }): string =>
    partOf(byFile[file]![position] ?? "", part),
  );
}

export function columnCells(
  table: Table,
  { file, position, part }: Column,
): (row: number) => string {
  const { bytes, reading, rowStarts } = table.files[file]!;
  const cursor = new CellCursor(bytes, reading.separator);
  return (row: number): string => {
    cursor.position = rowStarts[row] ?? bytes.length;
    if (cursor.position === bytes.length) return "";
    for (let passed = 0; passed < position; passed++) if (!cursor.next()) return "";
    cursor.next();
    return partOf(cursor.text(), part);
  };
}
