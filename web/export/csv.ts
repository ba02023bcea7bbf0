import { csvNumber, SafeCells } from "../io/safe-cell.js";
import type { Exported } from "../model/exports.js";
import type { Report } from "../model/progress.js";
import type { Dialect, Matrix, Table } from "../model/table.js";
import type { Field, Value } from "./fields.js";
import { TextFile } from "./text-file.js";

/** Whoever saved semicolons or decimal commas has a spreadsheet that expects them back. */
function dialectFor(data: Table | Matrix): Dialect & { needsMark: boolean } {
  if (!("files" in data)) return { separator: ",", decimal: ".", needsMark: false };
  const { reading, needsMark } = data.files[0]!;
  const { decimal } = reading;
  return {
    separator: decimal === "," || reading.separator === ";" ? ";" : ",",
    decimal,
    needsMark,
  };
}

/** A table of our own making, written in the manner of the `data` that it is about. */
export function writeFields(
  fields: readonly Field[],
  rowCount: number,
  data: Table | Matrix,
  report: Report,
): Exported {
  const { separator, decimal, needsMark } = dialectFor(data);
  const safe = new SafeCells(separator);
  const cell = (value: Value): string => {
    if (typeof value === "string") return safe.cell(value);
    return Number.isInteger(value) ? `${value}` : csvNumber(value, decimal);
  };
  const file = new TextFile(report);
  const headings = fields.map(({ name }): string => cell(name));
  file.write(`${needsMark ? "\ufeff" : ""}${headings.join(separator)}\n`, 0);
  for (let row = 0; row < rowCount; row++) {
    let line = cell(fields[0]!.at(row));
    for (let at = 1; at < fields.length; at++) line += separator + cell(fields[at]!.at(row));
    file.write(`${line}\n`, row / rowCount);
  }
  return { blob: file.finish("text/csv;charset=utf-8"), notices: safe.notices() };
}
