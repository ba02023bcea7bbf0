import { columnCells } from "../../io/table-cells.js";
import { columnNamed, numberedNames, unknownColumn } from "../../model/column-names.js";
import type { Axis } from "../../model/picture.js";
import type { Column, ColumnRole, Matrix, Table } from "../../model/table.js";
import { isTable } from "../../session/session.js";

/** Any column as numbers: its values, or its category codes. NaN where missing. */
export interface PlottedColumn extends Pick<Axis, "title" | "ticks" | "categories"> {
  role: ColumnRole;
  values: Float64Array;
}

function matrixColumn({ values, dimensions }: Matrix, name: string): PlottedColumn {
  const names = numberedNames(dimensions);
  const index = names.indexOf(name);
  if (index < 0) throw unknownColumn(name, names);
  const column = new Float64Array(values.length / dimensions);
  for (let row = 0; row < column.length; row++) column[row] = values[row * dimensions + index]!;
  return { title: name, ticks: "number", role: "number", values: column };
}

/** The table keeps no codes for free text and identifiers. */
function codesOfText(table: Table, column: Column): Pick<Column, "codes" | "categories"> {
  const cell = columnCells(table, column);
  const known = new Map<string, number>();
  const codes = new Int32Array(table.rowCount).map((_, row): number => {
    const text = cell(row).trim();
    if (text !== "" && !known.has(text)) known.set(text, known.size);
    return known.get(text) ?? -1;
  });
  return { codes, categories: [...known.keys()] };
}

export function plottedColumn(data: Table | Matrix, name: string): PlottedColumn {
  if (!isTable(data)) return matrixColumn(data, name);
  const column = columnNamed(data.columns, name);
  const { name: title, role, numbers, isInstant } = column;
  if (numbers && !(role === "category" && column.codes)) {
    return { title, ticks: isInstant ? "date" : "number", role, values: numbers };
  }
  const { codes, categories } = column.codes ? column : codesOfText(data, column);
  const values = new Float64Array(codes!).map((code): number => (code < 0 ? Number.NaN : code));
  return { title, ticks: "category", categories, role, values };
}
