/**
 * How to place rows. `auto` shows one or two columns as they are, locations as a map, allele codes
 * as their tree, and anything else by a projection.
 */
export type Layout =
  { kind: "auto" | "projection" | "tree" } | { kind: "columns"; x: string; y: string };

export interface Axis {
  title: string;
  /** The data's value at a position is `origin + unit * position`. */
  origin: number;
  unit: number;
  /** The least and the greatest position. */
  low: number;
  high: number;
  /** How values are written. Dates are milliseconds since 1970; `none` has no ticks. */
  ticks: "number" | "date" | "longitude" | "latitude" | "category" | "none";
  /** The names of the values 0, 1, ... on an axis of categories. */
  categories?: readonly string[];
}

/** Rows placed on a plane. */
export interface Picture {
  kind: "columns" | "map" | "projection" | "tree";
  /** How the rows were placed, for the reader. */
  sentence: string;
  /** Set where the axes already say all that the sentence does. */
  isPlain?: boolean;
  /** x, y for each row, each between -1 and 1; NaN for a row that is not drawn. */
  positions: Float32Array;
  /** The length on screen of a step in x over that of one in y; undefined to fill the frame. */
  aspect: number | undefined;
  x: Axis;
  y: Axis;
  /** The length, along x and along y, of one unit of the tree's weights; 0 if it has none. */
  weightLength: [number, number];
  /** The rows on each spot, at the first of them, and 0 at the others. Empty if none share one. */
  copies: Int32Array;
}

export const mostLegendEntries = 45;

/** Colours that follow a column in place of the clusters. */
export type Colouring =
  | {
      kind: "categories";
      title: string;
      /** One a row: 1 for the first of `names`, 0 where missing. */
      codes: Int32Array;
      /** Of the commonest, as many as a legend lists. */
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

/** Positions as the core gives them, before they are put into words. */
export interface Placement extends Pick<Picture, "positions" | "copies"> {
  x: Pick<Axis, "origin" | "unit" | "low" | "high">;
  y: Placement["x"];
  /** Of a projection: each axis's share of the variance, and the landmarks if it rests on some. */
  shares: [number, number];
  landmarks: number;
}
