import type { Notice } from "./errors.js";
import type { Job } from "./job.js";
import type { Cut } from "./result.js";

/** Where a cluster lies, in the data's own units. A column in which it has no value is null. */
export interface ClusterScore {
  label: number;
  size: number;
  /** The mean of each of `Scores.columns`. */
  centre: (number | null)[];
  /** The standard deviation of each, dividing by the number of values. */
  deviation: (number | null)[];
}

/** How well the clusters stand apart. Each is from -1 to 1, and null with fewer than two clusters. */
export interface Quality {
  /** The mean silhouette of the rows that are in a cluster. It favours round clusters. */
  silhouette: number | null;
  /** Density-based validity. It suits any shape, and rows in no cluster count against it. */
  dbcv: number | null;
  /** Says which of them come from a sample. */
  notices: Notice[];
}

export interface Scores extends Quality {
  /** The numeric columns that were clustered on. */
  columns: string[];
  /** From label 1. */
  clusters: ClusterScore[];
}

/** How well the clusters match the values of a column. */
export interface Agreement {
  /** 1 for the same groups, about 0 for unrelated ones. A row in no cluster is a group by itself. */
  adjustedRand: number;
  /** The rows that were compared: those with a value in the column. */
  rows: number;
}

/** Another way to cluster the same rows. */
export type Variant = Pick<Job, "settings" | "edits">;

/** What a variant gives, for setting beside others. */
export interface Candidate {
  clusters: Pick<Cut, "labels" | "sizes" | "cut">;
  /** Each label's colour slot. */
  slots: Int32Array;
  quality: Quality;
  agreement: Agreement | undefined;
}
