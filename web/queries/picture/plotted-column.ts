import { CoppiceError } from "../../model/errors.js";
import type { Axis } from "../../model/picture.js";
import type { ColumnRole, Matrix, Table } from "../../model/table.js";
import { isTable } from "../../session/session.js";

/** Any column as numbers: its values, or its category codes. NaN where missing. */
export interface PlottedColumn extends Pick<Axis, "title" | "ticks" | "categories"> {
  role: ColumnRole;
  values: Float64Array;
}

function matrixColumn({ values, dimensions }: Matrix, name: string): PlottedColumn {
  const index = Number(/^x(\d+)$/.exec(name)?.[1]) - 1;
  if (!(index >= 0 && index < dimensions)) {
    throw new CoppiceError(
      "unknown-column",
      `There is no column '${name}'. This matrix has x1 to x${dimensions}.`,
    );
  }
  const column = new Float64Array(values.length / dimensions);
  for (let row = 0; row < column.length; row++) column[row] = values[row * dimensions + index]!;
  return { title: name, ticks: "number", role: "number", values: column };
}

export function plottedColumn(data: Table | Matrix, name: string): PlottedColumn {
  if (!isTable(data)) return matrixColumn(data, name);
  const column = data.columns.find((other): boolean => other.name === name)!;
  const { role, numbers, isInstant } = column;
  if (numbers && role !== "category") {
    return { title: name, ticks: isInstant ? "date" : "number", role, values: numbers };
  }
  const { codes, categories } = column;
  const values = new Float64Array(codes!).map((code): number => (code < 0 ? Number.NaN : code));
  return { title: name, ticks: "category", categories, role, values };
}
