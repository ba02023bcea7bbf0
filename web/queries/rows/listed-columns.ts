import { columnCells, rowCells } from "../../io/table-cells.js";
import type { Column, Table } from "../../model/table.js";

export type CellReader = (row: number) => string;

/** A column of the table of rows. */
export interface Listed extends Partial<Column> {
  name: string;
  /** Gives a reader of its cells as they came. */
  cells(): CellReader;
}

/** The cells that hold a basket's items are listed together, in one last column. */
function isListed({ files: [first] }: Table, { file, position }: Column): boolean {
  const items = first!.items;
  return !items || file > 0 || position < items.from || position >= items.to;
}

function itemsOf({ baskets }: Table, row: number): string {
  const { offsets, items, names } = baskets!;
  const own = items.subarray(offsets[row], offsets[row + 1]);
  return Array.from(own, (item): string => names[item]!).join(", ");
}

export function listedColumns(table: Table): Listed[] {
  const listed = table.columns
    .filter((column): boolean => isListed(table, column))
    .map((column): Listed => ({ ...column, cells: (): CellReader => columnCells(table, column) }));
  const items: Listed = {
    name: "Items",
    cells:
      (): CellReader =>
      (row): string =>
        itemsOf(table, row),
  };
  return table.baskets ? [...listed, items] : listed;
}

/** One text for each listed column. */
export function listedCells(table: Table, row: number): string[] {
  const cells = rowCells(table, row);
  if (!table.baskets) return cells;
  return [
    ...cells.filter((_, at): boolean => isListed(table, table.columns[at]!)),
    itemsOf(table, row),
  ];
}
