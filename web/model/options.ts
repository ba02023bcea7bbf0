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
}

export const readParameters: readonly Parameter[] = [];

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
