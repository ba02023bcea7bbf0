/** A column as a table of rows shows it. Baskets have one more, for their items. */
export interface ListedColumn {
  name: string;
  isNumber: boolean;
  /** The most characters in a cell, among a sample of the rows. */
  length: number;
}

/** The cells of some rows, in the columns from `firstColumn` on. */
export interface CellWindow {
  rows: number[];
  firstColumn: number;
  cells: string[][];
}

export interface RowOrder {
  /** A place among the listed columns, or the rows' clusters. */
  by: number | "cluster";
  isDescending: boolean;
}
