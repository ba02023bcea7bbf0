import writeXlsxFile, { type Cell } from "write-excel-file/universal";
import { CoppiceError } from "../../model/errors.js";
import { formatCount } from "../../model/format.js";
import type { Report } from "../../model/progress.js";
import type { Column, ExportedTable, ExtraColumn, Table } from "../../model/table.js";
import { readDate } from "../columns/dates.js";
import { markOf, otherMark, splitNumber, valueUnder } from "../columns/written-number.js";
import { rowCells } from "../table-cells.js";

/** The first three are Excel's own; the workbook is built in memory, which sets the last. */
const most = { rows: 1_048_575, columns: 16_384, characters: 32_767, cells: 4_000_000 } as const;

function tooLarge(what: keyof typeof most): CoppiceError {
  const where = what === "characters" ? " in a cell" : "";
  return new CoppiceError(
    "too-large-for-xlsx",
    `A workbook is limited to ${formatCount(most[what])} ${what}${where}. Export as CSV instead.`,
  );
}

/** A plain string is always a text cell, never a formula. */
function textCell(text: string): Cell {
  if (text.length > most.characters) throw tooLarge("characters");
  return text === "" ? null : text;
}

function cellOf(text: string, column: Column, table: Table): Cell {
  if (column.isInstant && /^\d{4}-\d\d-\d\d(?: \d\d:\d\d:\d\d)?$/.test(text) && text > "1901") {
    const value = new Date(readDate(text, "day-first"));
    if (!Number.isNaN(+value)) {
      return { value, format: text.length > 10 ? "yyyy-mm-dd hh:mm:ss" : "yyyy-mm-dd" };
    }
  }
  // A spreadsheet would drop the zeros of 00501, and every digit past the fifteenth.
  const isCode = /^(?:0\d+|\+?\d{16,}|\+\d{7,})$/.test(text) && column.role !== "number";
  const mayBeNumber = column.numbers
    ? !column.isInstant
    : /^-?[1-9]\d*$|^0$/.test(text) && column.role === "category";
  const number = mayBeNumber && !isCode ? splitNumber(text) : undefined;
  if (!number || (number.unit && number.unit !== "%")) return textCell(text);
  const mark = table.files[column.file]!.marks[column.position]!;
  const value = valueUnder(number, markOf(number) === otherMark(mark) ? otherMark(mark) : mark);
  if (Number.isNaN(value)) return textCell(text);
  return number.unit ? { value: +(value / 100).toPrecision(15), format: "0.00%" } : value;
}

export async function writeXlsx(
  table: Table,
  headings: readonly string[],
  extras: readonly ExtraColumn[],
  report: Report,
): Promise<ExportedTable> {
  const { rowCount, columns } = table;
  if (rowCount > most.rows) throw tooLarge("rows");
  if (headings.length > most.columns) throw tooLarge("columns");
  if (rowCount * headings.length > most.cells) throw tooLarge("cells");
  const rows: Cell[][] = [
    headings.map((value): Cell => textCell(value) && { value, fontWeight: "bold" }),
  ];
  for (let row = 0; row < rowCount; row++) {
    if (row % 1024 === 0) report("Writing rows", row / rowCount);
    const cells = rowCells(table, row).map(
      (text, index): Cell => cellOf(text, columns[index]!, table),
    );
    for (const { values } of extras) {
      const value = values[row] ?? "";
      cells.push(
        typeof value === "string" ? textCell(value) : Number.isFinite(value) ? value : null,
      );
    }
    rows.push(cells);
  }
  report("Packing the workbook", 0);
  return {
    blob: await writeXlsxFile(rows, { sheet: "Clusters", stickyRowsCount: 1 }).toBlob(),
    notices: [],
  };
}
