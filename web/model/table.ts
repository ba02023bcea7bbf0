import type { Notice } from "./errors.js";

export type ColumnRole =
  "number" | "category" | "date" | "latitude" | "longitude" | "identifier" | "text" | "constant";

export interface Column {
  /** Unique within its table. */
  name: string;
  role: ColumnRole;
  missingCount: number;
  /** One value a row, NaN where missing; for numbers, coordinates and dates. */
  numbers?: Float64Array;
  /** One index into `categories` a row, -1 where missing; for categories. */
  codes?: Int32Array;
  /** Sorted, so that codes do not depend on the order of the rows. */
  categories?: string[];
}

/** Plain data, so that it can pass between threads. */
export interface Table {
  rowCount: number;
  columns: Column[];
  notices: Notice[];
}

/** Row-major numbers, used as given. */
export interface Matrix {
  values: Float64Array | Float32Array | readonly number[];
  dimensions: number;
}
