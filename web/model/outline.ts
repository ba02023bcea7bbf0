import type { Column } from "./table.js";

/** The least that a page must know of a source: its size and its columns. A matrix has none. */
export interface Outline {
  rowCount: number;
  columns: Pick<Column, "name" | "role">[];
}

/** A colour slot that is kept for whichever cluster holds `row`. */
export interface Anchor {
  row: number;
  slot: number;
}
