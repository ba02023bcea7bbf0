import type { Notice } from "./errors.js";
import type { DataKind } from "./features.js";
import type { Settings } from "./options.js";
import type { ParameterValues } from "./parameters.js";

/** A spanning tree over rows, shortest edge first. */
export interface Tree {
  source: Int32Array;
  target: Int32Array;
  weight: Float64Array;
}

/** Another good answer: the parameters that give it, and a few words on it. */
export interface Alternative {
  description: string;
  parameters: ParameterValues;
}

/** The part of a result that a re-cut changes. */
export interface Cut {
  /** One a row, in input order: 1..K by decreasing size, 0 for a row in no cluster. */
  labels: Int32Array;
  clusterCount: number;
  /** Rows with each label, from label 0. */
  sizes: Int32Array;
  /** 1 for each tree edge whose ends have different labels. */
  cut: Uint8Array;
  /** Equal for two cuts of one tree, so that the tree need not be fetched again. */
  treeId: string;
  /** Rows that differ from one another, which is the most clusters there can be. */
  distinctRows: number;
  dataKind: DataKind;
  settings: Settings;
  notices: Notice[];
  /** The algorithm's own figures, such as the hybrid's agreement. */
  facts: Record<string, number>;
  alternatives: Alternative[];
}

/** The algorithm's own arrays, such as HDBSCAN's membership strength for each row. */
export type Details = Record<string, Float64Array>;

export interface ClusterResult extends Omit<Cut, "cut" | "treeId" | "distinctRows" | "dataKind"> {
  edges: Tree & { cut: Uint8Array };
  details: Details;
}

/** A result as the library and the widget give it. */
export function toResult<Edges>(
  { cut, treeId: _id, distinctRows: _rows, dataKind: _kind, ...rest }: Cut,
  tree: Edges,
  details: Details,
): Omit<ClusterResult, "edges"> & { edges: Edges & Pick<Cut, "cut"> } {
  return { ...rest, edges: { ...tree, cut }, details };
}

/** How a figure changes with one of the algorithm's parameters. */
export interface Curve {
  title: string;
  parameter: string;
  x: Float64Array;
  y: Float64Array;
}
