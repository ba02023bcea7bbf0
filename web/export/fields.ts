// What the writers are given: columns that are read a row at a time.

import { isMissingNumber } from "../io/columns/missing-cells.js";
import { columnCells } from "../io/table-cells.js";
import { namesBeside } from "../io/write-table.js";
import { numberedName } from "../model/column-names.js";
import type { Notice } from "../model/errors.js";
import {
  type Column,
  type ExtraColumn,
  isMeasurement,
  type Matrix,
  type Table,
} from "../model/table.js";

/** NaN and empty text are blanks. */
export type Value = number | string;

export interface Field {
  name: string;
  /** Text can still occur among numbers, where a cell did not hold one. */
  type: "integer" | "number" | "text";
  at(row: number): Value;
}

export function isBlank(value: Value): boolean {
  return value === "" || Number.isNaN(value);
}

/** Measurements are numbers. All else, codes and identifiers too, is the text of the cell. */
function columnField(table: Table, column: Column): Field {
  const { name, role, numbers } = column;
  const cellOf = columnCells(table, column);
  if (!numbers || !isMeasurement(role)) {
    return { name, type: "text", at: cellOf };
  }
  const at = (row: number): Value =>
    Number.isNaN(numbers[row]) && !isMissingNumber(cellOf(row)) ? cellOf(row) : numbers[row]!;
  return { name, type: "number", at };
}

export function dataFields(data: Table | Matrix): Field[] {
  if ("columns" in data) return data.columns.map((column): Field => columnField(data, column));
  const { values, dimensions } = data;
  return Array.from(
    { length: dimensions },
    (_, column): Field => ({
      name: numberedName(column),
      type: "number",
      at: (row: number): number => values[row * dimensions + column]!,
    }),
  );
}

/** `fields` and then `extras`, which give way where a name is taken. */
export function withExtras(
  fields: readonly Field[],
  extras: readonly ExtraColumn[],
): { fields: Field[]; renamings: Notice[] } {
  const { names, renamings } = namesBeside(fields, extras);
  const added = extras.map(({ values }, at): Field => {
    const isText = typeof values[0] === "string";
    const type = values instanceof Int32Array ? "integer" : isText ? "text" : "number";
    return { name: names[at]!, type, at: (row: number): Value => values[row]! };
  });
  return { fields: [...fields, ...added], renamings };
}
