import type { Parameter, ParameterValue } from "./parameters.js";

export const metrics = [
  "euclidean",
  "manhattan",
  "chebyshev",
  "mahalanobis",
  "cosine",
  "haversine",
  "hamming",
  "jaccard",
  "gower",
  "precomputed",
] as const;
export type Metric = (typeof metrics)[number];

export const scales = ["auto", "none", "zscore", "minmax", "robust"] as const;
export type Scale = (typeof scales)[number];

/** How a file is read. Each is worked out when left out. */
export interface ReadOptions {
  separator?: string;
  decimal?: "." | ",";
  encoding?: string;
  header?: boolean;
  baskets?: boolean;
  /** A workbook's sheet, by name or by position from 1. */
  sheet?: string;
  /** The row on which the table starts, counted from 1 as a spreadsheet does. */
  headerRow?: number;
  dataRow?: number;
  footerRows?: number;
  /** Items such as `legs=category`. The name `*` stands for every column of numbers. */
  roles?: readonly string[];
}

export const readParameters: readonly Parameter[] = [
  {
    name: "separator",
    kind: "text",
    label: "Separator",
    help: "The character between cells, or comma, semicolon, tab, space or pipe.",
  },
  {
    name: "decimal",
    kind: "choice",
    choices: [".", ","],
    label: "Decimal mark",
    help: "The mark before the decimals. The other one separates thousands.",
  },
  {
    name: "encoding",
    kind: "text",
    label: "Encoding",
    help: "The text encoding, such as utf-8, utf-16le or windows-1251.",
  },
  { name: "header", kind: "boolean", label: "Header", help: "Whether a row names the columns." },
  {
    name: "baskets",
    kind: "boolean",
    label: "Baskets",
    help: "Whether each line is a list of items instead of a row of columns.",
  },
  { name: "sheet", kind: "text", label: "Sheet", help: "A workbook's sheet, by name or number." },
  {
    name: "headerRow",
    kind: "integer",
    min: 1,
    label: "Header row",
    help: "The row on which the table starts. Rows above it are passed over.",
  },
  {
    name: "dataRow",
    kind: "integer",
    min: 1,
    label: "First data row",
    help: "The first row of data. Rows between it and the header, such as units, are passed over.",
  },
  {
    name: "footerRows",
    kind: "integer",
    min: 0,
    label: "Footer rows",
    help: "How many rows at the end, such as totals and notes, are not data.",
  },
  {
    name: "roles",
    kind: "list",
    label: "Roles",
    help: "Columns' roles, as name=role. *=category reads every column of numbers as categories.",
  },
];

/** How rows become points, whatever the algorithm. */
export interface DataOptions {
  metric?: Metric;
  columns?: readonly string[];
  exclude?: readonly string[];
  scale?: Scale;
  missing?: readonly string[];
  minCoverage?: number;
}

export const dataParameters: readonly Parameter[] = [
  {
    name: "metric",
    kind: "choice",
    choices: metrics,
    label: "Distance",
    help: "How far apart two rows are. Left out, it follows the columns.",
  },
  { name: "columns", kind: "list", label: "Columns", help: "The columns to cluster on." },
  { name: "exclude", kind: "list", label: "Leave out", help: "Columns not to cluster on." },
  {
    name: "scale",
    kind: "choice",
    choices: scales,
    label: "Scaling",
    help: "How columns are put on one scale. auto standardises those whose spreads differ widely.",
  },
  { name: "missing", kind: "list", label: "Missing codes", help: "Extra codes that mean missing." },
  {
    name: "minCoverage",
    kind: "number",
    min: 0.5,
    max: 1,
    label: "Least share of columns",
    help: "Under hamming and gower, a row takes part if it has over half of the columns and at least this share.",
  },
];

/** The choices that decide a result: the algorithm, its parameters and the data options. */
export interface Settings extends DataOptions {
  algorithm?: string;
  [parameter: string]: ParameterValue | undefined;
}
