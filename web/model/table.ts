import type { Notice } from "./errors.js";

export const columnRoles = [
  "number",
  "category",
  "date",
  "latitude",
  "longitude",
  "identifier",
  "text",
  "constant",
] as const;
export type ColumnRole = (typeof columnRoles)[number];

export function isMeasurement(role: ColumnRole): boolean {
  return role === "number" || role === "latitude" || role === "longitude";
}

export type DecimalMark = "." | ",";

export interface NumberRange {
  min: number;
  max: number;
  isWhole: boolean;
}

export interface Column {
  /** Unique within its table. */
  name: string;
  /** For a joined column, its name in its own file. */
  ownName?: string;
  role: ColumnRole;
  missingCount: number;
  /** Its file, as an index into the table's `files`, and its place among that file's cells. */
  file: number;
  position: number;
  /** Set where the cell holds a list of numbers: which of them this is. */
  part?: number;
  /** One value a row, NaN where missing; for numbers, coordinates, dates and numeric identifiers. */
  numbers?: Float64Array;
  range?: NumberRange;
  /** Set where `numbers` are milliseconds since 1970, read from dates in words or with marks. */
  isInstant?: boolean;
  /** Set for dates such as 01/02/2024 that have no `numbers`, since either part may be the day. */
  isAmbiguous?: boolean;
  /** One index into `categories` a row, -1 where missing; for categories. */
  codes?: Int32Array;
  /** Sorted, so that codes do not depend on the order of the rows. */
  categories?: string[];
  /** Set where the categories are the allele codes of one locus. */
  isLocus?: boolean;
}

export const separatorNames: Readonly<Record<string, string>> = {
  ",": "comma",
  ";": "semicolon",
  "\t": "tab",
  " ": "space",
  "|": "pipe",
};

export interface Dialect {
  /** One ASCII character. A space stands for any run of spaces and tabs. */
  separator: string;
  decimal: DecimalMark;
}

/** How a file was read: every guess, under the name of the option that changes it. */
export interface Reading extends Dialect {
  format: "text" | "xlsx" | "json" | "parquet";
  encoding: string;
  header: boolean;
  baskets: boolean;
  headerRow: number;
  dataRow: number;
  footerRows: number;
  roles: readonly string[];
  sheet?: string;
  /** The sheets that a workbook offers. */
  sheets?: string[];
}

/** A file's cells as they came. Every format is held as delimited UTF-8 text. */
export interface TableFile {
  bytes: Uint8Array;
  reading: Reading;
  /** Where each of the table's rows starts; at the end of `bytes` for a row that this file lacks. */
  rowStarts: Uint32Array;
  /** The header's cells, one a column; blank where there is none. */
  headings: string[];
  /** Each column's decimal mark, which is the file's unless its own cells say otherwise. */
  marks: DecimalMark[];
  /** For baskets, the positions of the cells that are items: `from` up to `to`. */
  items?: { from: number; to: number };
  /** Whether a spreadsheet needs a byte-order mark to open the text as it opened the original. */
  needsMark: boolean;
  notices: Notice[];
}

/** Row i holds `items[offsets[i]]` up to `items[offsets[i + 1]]`, as indexes into sorted `names`. */
export interface Baskets {
  offsets: Uint32Array;
  items: Int32Array;
  names: string[];
}

/** How a second file was joined: the key column of each, and the rows that found a match. */
export interface Joined {
  key: string | undefined;
  otherKey: string | undefined;
  otherNames: string[];
  matchedRows: number;
  /** Why no column was added. The file stays, so that other keys can be chosen. */
  problem?: string;
}

/** Plain data, so that it can pass between threads. */
export interface Table {
  rowCount: number;
  columns: Column[];
  notices: Notice[];
  /** The file itself, then any that was joined to it. */
  files: TableFile[];
  baskets?: Baskets;
  /** For a table of distances, the name of each row's own column. */
  distanceColumns?: string[];
  joined?: Joined;
}

/** Row-major numbers, used as given. */
export interface Matrix {
  values: Float64Array | Float32Array | readonly number[];
  dimensions: number;
}

/** A column to add to an exported table: one value a row, NaN for a blank. */
export interface ExtraColumn {
  name: string;
  values: ArrayLike<number> | readonly string[];
}
