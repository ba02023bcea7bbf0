import { columnCells } from "../../io/table-cells.js";
import { namesOf } from "../../model/column-names.js";
import type { Measure } from "../../model/profile.js";
import type { Report } from "../../model/progress.js";
import type { Baskets, Column, Table } from "../../model/table.js";
import { isTable, type Prepared } from "../../session/session.js";
import { plottedColumn } from "../picture/plotted-column.js";
import { textCodes } from "../rows/text-codes.js";

/** A column as the core describes it: by its numbers, or by the item that each row holds. */
export type Variable =
  | { kind: "number"; measure: Measure; values: Float64Array }
  | { kind: "category"; items: Baskets; presentCount: number };

/** A column of categories, in the shape of baskets that hold one item each. */
export function asItems(codes: Int32Array, names: string[]): Baskets {
  return { offsets: new Uint32Array(), items: codes, names };
}

function measureOf({ role, isInstant }: Column): Measure {
  if (isInstant) return "date";
  return role === "latitude" || role === "longitude" ? role : "number";
}

export function variableOf(table: Table, column: Column, report: Report): Variable {
  const presentCount = table.rowCount - column.missingCount;
  if (column.codes)
    return { kind: "category", items: asItems(column.codes, column.categories!), presentCount };
  if (column.numbers) return { kind: "number", measure: measureOf(column), values: column.numbers };
  const { codes, categories } = textCodes(table.rowCount, columnCells(table, column), report);
  return { kind: "category", items: asItems(codes, categories), presentCount };
}

/** Whether a column can say something of a cluster, unlike an identifier or a remark. */
function isDescriptive({ role, numbers, codes }: Column): boolean {
  return !["identifier", "text", "constant"].includes(role) && (numbers ?? codes) !== undefined;
}

/** The columns that describe clusters, one at a time: a matrix's must be copied out. */
export function* variablesOf(
  { data, features }: Prepared,
  report: Report,
): Generator<[name: string, variable: Variable]> {
  const columns = isTable(data) ? data.columns.filter(isDescriptive) : [];
  const names = isTable(data) ? namesOf(columns) : features.names;
  for (const [at, name] of names.entries()) {
    report("Describing the clusters", at / names.length);
    if (isTable(data)) yield [name, variableOf(data, columns[at]!, report)];
    else
      yield [name, { kind: "number", measure: "number", values: plottedColumn(data, name).values }];
  }
}
