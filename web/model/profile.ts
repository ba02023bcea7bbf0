/** The clusters labelled `first` up to `first + count - 1`. */
export interface ClusterRange {
  first: number;
  count: number;
}

/** What a column's numbers stand for. Dates are milliseconds since 1970. */
export type Measure = "number" | "date" | "latitude" | "longitude";

interface Contrast {
  column: string;
  /** Whether the column was clustered on. */
  isClustered: boolean;
  /** The cluster's rows, and those of them that have a value. Shares are of the latter. */
  size: number;
  count: number;
  /** The shares with the trait, of the cluster's rows and of all others (NaN if there are none). */
  share: number;
  otherShare: number;
  /** From 1 up, the trait sets the cluster apart. Comparable among one cluster's traits. */
  strength: number;
}

/** Having a value from `low` to `high`, either of which may be infinite. */
export interface NumberTrait extends Contrast {
  kind: "number";
  measure: Measure;
  low: number;
  high: number;
  median: number;
  /** NaN if no other row has a value. */
  otherMedian: number;
  /** Rows in equal steps from `from` to `to`, in the cluster and outside it. */
  histogram: { from: number; to: number; own: number[]; others: number[] };
}

/** Having `value` in a column of categories. */
export interface CategoryTrait extends Contrast {
  kind: "category";
  value: string;
  commonest: string;
  commonestShare: number;
}

/** Having the item `column` in the basket. */
export interface ItemTrait extends Contrast {
  kind: "item";
}

export type Trait = NumberTrait | CategoryTrait | ItemTrait;

export interface ClusterProfile {
  label: number;
  size: number;
  /** The row that is nearest, on the whole, to the others of its cluster. */
  typicalRow: number;
  /** Strongest first; at most one for a column. */
  traits: Trait[];
  /** How many traits set it apart, among them any that the list has no room for. */
  distinctiveCount: number;
  /** The columns that are blank in far more of its rows than of the others. */
  blanks: string[];
}

/** Clusters against the values of a column. */
export interface Crosstab {
  column: string;
  /** Values, or ranges of numbers; then "(other)" and "(missing)" where there are any. */
  headings: string[];
  rows: { label: number; counts: number[] }[];
  /** Over all rows, not only those of `rows`. */
  totals: number[];
  /** How many of the headings are values. */
  valueCount: number;
  /** The adjusted Rand index, over the rows that have a value. */
  agreement: number;
}

export interface Outliers {
  /** How many there are in all; the arrays hold the most isolated, most isolated first. */
  count: number;
  rows: Int32Array;
  /** The length of edge at which the row first belongs to a group of five rows. */
  reach: Float64Array;
  /** That length over the median one in the row's cluster. */
  ratio: Float64Array;
}
