import { columnCells } from "../../io/table-cells.js";
import type { Column, Table } from "../../model/table.js";

/** A column of the table of rows. */
export interface Listed
  extends Pick<Column, "name" | "numbers" | "isInstant" | "codes" | "categories"> {
  /** Gives a reader of its cells as they came. */
  cells(): (row: number) => string;
}

export function listedColumns(table: Table): Listed[] {
  const listed = table.columns.map(
    (column): Listed => ({
      ...column,
      cells: (): ReturnType<Listed["cells"]> => columnCells(table, column),
    }),
  );
  if (!table.baskets) return listed;
  const { offsets, items, names } = table.baskets;
  const itemsOf = (row: number): string =>
    Array.from(items.subarray(offsets[row], offsets[row + 1]), (item): string => names[item]!).join(
      ", ",
    );
  return [...listed, { name: "Items", cells: (): typeof itemsOf => itemsOf }];
}
