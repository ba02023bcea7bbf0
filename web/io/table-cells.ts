// A table's cells as they came, read from the file's text on demand.
import type { Column, Table } from "../model/table.js";
import { CellCursor } from "./text/cell-cursor.js";

/** One text for each of the table's columns. */
export function rowCells(table: Table, row: number): string[] {
  const byFile = table.files.map(({ bytes, reading, rowStarts, headings }): string[] =>
    new CellCursor(bytes, reading.separator).row(rowStarts[row] ?? bytes.length, headings.length),
  );
  return table.columns.map(({ file, position }): string => byFile[file]![position] ?? "");
}

export function columnCells(table: Table, { file, position }: Column): (row: number) => string {
  const { bytes, reading, rowStarts } = table.files[file]!;
  const cursor = new CellCursor(bytes, reading.separator);
  return (row: number): string => {
    cursor.position = rowStarts[row] ?? bytes.length;
    if (cursor.position === bytes.length) return "";
    for (let passed = 0; passed < position; passed++) if (!cursor.next()) return "";
    cursor.next();
    return cursor.text();
  };
}
