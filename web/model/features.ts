import type { Notice } from "./errors.js";
import type { DataOptions, Metric, Scale } from "./options.js";

/** What the chosen columns are, taken together. It decides the default algorithm and distance. */
export type DataKind = "numeric" | "categorical" | "alleles" | "mixed" | "baskets" | "distances";

/** What the core is given: one row for every input row, in input order. */
export interface Features {
  /**
   * Row-major and unscaled, NaN where missing. Categories are codes from 0. Under `haversine` the
   * columns are latitude, longitude. The core gives label 0 to the rows that it cannot place.
   */
  values: Float64Array;
  /** Columns a row; 0 for baskets. */
  dimensions: number;
  /** For baskets: row i holds the item codes `values[offsets[i]]` up to `values[offsets[i + 1]]`. */
  offsets?: Uint32Array;
  /** 1 for each column of category codes. */
  categorical: Uint8Array;
  /** The name of each column of `values`. */
  names: string[];
  /** The data options as resolved. Passed back, they give the same features. */
  settings: DataOptions & { metric: Metric; scale: Exclude<Scale, "auto"> };
  notices: Notice[];
}
