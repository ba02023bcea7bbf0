import type { Notice } from "./errors.js";
import type { ColumnRole, Joined, Reading } from "./table.js";

export interface Histogram {
  /** Rows in each equal step from least to greatest, or in each of the commonest categories. */
  counts: number[];
  /** The least and greatest value in words, or the name of each category. */
  labels: string[];
  /** Set for categories: how many there are in all. */
  categoryCount?: number;
}

export interface ColumnSummary {
  name: string;
  role: ColumnRole;
  missingCount: number;
  /** Whether it comes from the second file. */
  joined: boolean;
  ownName?: string | undefined;
  /** Left out for identifiers, free text and empty columns. */
  histogram?: Histogram;
}

/** All that the page knows of a table, short of its cells. */
export interface TableOverview {
  rowCount: number;
  reading: Reading;
  columns: ColumnSummary[];
  /** The columns that the job clusters on, in file order; empty if none will do. */
  chosen: string[];
  joined?: Joined;
  notices: Notice[];
}
