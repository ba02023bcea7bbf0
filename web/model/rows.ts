import type { ColumnRole } from "./table.js";

/** A column as a table of rows shows it. A basket's items share one column, the last. */
export interface ListedColumn {
  name: string;
  /** Left out for the items. */
  role: ColumnRole | undefined;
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
