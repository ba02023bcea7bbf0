/**
 * How to place rows. `auto` shows one or two columns as they are, locations as a map, allele codes
 * as their tree, and anything else by a projection.
 */
export type Layout =
  | { kind: "auto" | "projection" | "tree" }
  | { kind: "columns"; x: string; y: string };

export interface Axis {
  title: string;
  /** The data's value at a position is `origin + unit * position`. */
  origin: number;
  unit: number;
  /** How values are written. Dates are milliseconds since 1970; `none` has no ticks. */
  ticks: "number" | "date" | "longitude" | "category" | "none";
  /** The names of the values 0, 1, ... on an axis of categories. */
  categories?: readonly string[];
}

/** Rows placed on a plane. */
export interface Picture {
  kind: "columns" | "map" | "projection" | "tree";
  /** How the rows were placed, for the reader. */
  sentence: string;
  /** x, y for each row, centred on 0 and within `reach`; NaN for a row that is not drawn. */
  positions: Float32Array;
  /** The largest |x| and |y|, each at most 1. */
  reach: [number, number];
  /** Whether x and y may be stretched apart to fill the frame; otherwise shapes are kept. */
  stretch: boolean;
  x: Axis;
  y: Axis;
  /** The length, along x and along y, of one unit of the tree's weights; 0 if it has none. */
  weightLength: [number, number];
  /** For each row, the number of identical rows, itself counted. Empty if all rows differ. */
  copies: Int32Array;
}

/** Colours that follow a column in place of the clusters. */
export type Colouring =
  | {
      kind: "categories";
      title: string;
      /** One a row: 1 for the first of `names`, 0 where missing. */
      codes: Int32Array;
      names: readonly string[];
      /** Rows with each code, from code 0. */
      counts: Int32Array;
    }
  | {
      kind: "scale";
      title: string;
      /** One a row: 0 at `low`, 1 at `high`, NaN where missing. */
      shares: Float32Array;
      low: string;
      high: string;
    };

/** A rectangle in the data's own units. */
export interface Domain {
  x: readonly [number, number];
  y: readonly [number, number];
}
