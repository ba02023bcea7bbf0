import { CoppiceError } from "../../model/errors.js";
import type { Exported } from "../../model/exports.js";
import { dayMs, formatCount } from "../../model/format.js";
import type { Report } from "../../model/progress.js";
import type { Column, ExtraColumn, Table } from "../../model/table.js";
import { readDate } from "../columns/dates.js";
import { markOf, otherMark, splitNumber, valueUnder } from "../columns/written-number.js";
import { rowCells } from "../table-cells.js";
import { type Cell, packWorkbook } from "./pack-workbook.js";

/** The first three are Excel's own; the last keeps the sheet within the 4 GB of a zip. */
const most = { rows: 1_048_575, columns: 16_384, characters: 32_767, cells: 50_000_000 } as const;
/** The number that a spreadsheet gives to 1 January 1970. */
const epochDay = 25_569;

function tooLarge(what: keyof typeof most): CoppiceError {
  const where = what === "characters" ? " in a cell" : "";
  return new CoppiceError(
    "too-large-for-xlsx",
    `A workbook is limited to ${formatCount(most[what])} ${what}${where}. Export as CSV instead.`,
  );
}

function textCell(text: string): string {
  if (text.length > most.characters) throw tooLarge("characters");
  return text;
}

function cellOf(text: string, column: Column, row: number, table: Table): Cell {
  if (column.role === "number" && column.numbers?.[row] === +text && text) return +text;
  if (column.isInstant && /^\d{4}-\d\d-\d\d(?: \d\d:\d\d:\d\d)?$/.test(text) && text > "1901") {
    const value = readDate(text, "day-first") / dayMs + epochDay;
    if (!Number.isNaN(value)) return { value, style: text.length > 10 ? "time" : "day" };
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
  return number.unit ? { value: +(value / 100).toPrecision(15), style: "percent" } : value;
}

function* rowsOf(
  table: Table,
  headings: readonly string[],
  extras: readonly ExtraColumn[],
  report: Report,
): Generator<Cell[]> {
  const { rowCount, columns } = table;
  yield headings.map((name): Cell => ({ value: textCell(name), style: "heading" }));
  for (let row = 0; row < rowCount; row++) {
    if (row % 1024 === 0) report("Writing rows", row / rowCount);
    const cells = rowCells(table, row).map(
      (text, at): Cell => cellOf(text, columns[at]!, row, table),
    );
    for (const { values } of extras) {
      const value = values[row] ?? "";
      cells.push(typeof value === "string" ? textCell(value) : value);
    }
    yield cells;
  }
}

export function writeXlsx(
  table: Table,
  headings: readonly string[],
  extras: readonly ExtraColumn[],
  report: Report,
): Exported {
  if (table.rowCount > most.rows) throw tooLarge("rows");
  if (headings.length > most.columns) throw tooLarge("columns");
  if (table.rowCount * headings.length > most.cells) throw tooLarge("cells");
  return {
    blob: packWorkbook(headings.length, rowsOf(table, headings, extras, report)),
    notices: [],
  };
}
