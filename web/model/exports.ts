import type { Notice } from "./errors.js";

/** What a result can be written as. `ending` follows the input's name in a file's name. */
export const exportFormats = [
  {
    name: "csv",
    label: "Labelled rows (CSV)",
    help: "The input with a cluster column.",
    ending: "-clusters.csv",
  },
  {
    name: "xlsx",
    label: "Labelled rows (Excel)",
    help: "The same as a workbook.",
    ending: "-clusters.xlsx",
  },
  {
    name: "geojson",
    label: "Locations (GeoJSON)",
    help: "Each row as a point, with its cluster.",
    ending: "-clusters.geojson",
  },
  {
    name: "summary",
    label: "Cluster summaries (CSV)",
    help: "Sizes, typical rows, traits, centres and spreads.",
    ending: "-summary.csv",
  },
  {
    name: "edges",
    label: "Edges (CSV)",
    help: "Their ends and lengths, and which are cut.",
    ending: "-edges.csv",
  },
  {
    name: "graphml",
    label: "Network (GraphML)",
    help: "The tree, for Gephi, Cytoscape or NetworkX.",
    ending: "-tree.graphml",
  },
  {
    name: "newick",
    label: "Hierarchy (Newick)",
    help: "The dendrogram, for iTOL, FigTree or ape.",
    ending: "-hierarchy.nwk",
  },
] as const;

export type ExportFormat = (typeof exportFormats)[number]["name"];

/** The formats of labelled rows. */
export type TableFormat = Extract<ExportFormat, "csv" | "xlsx">;

/** Several values of one of the algorithm's parameters, such as thresholds 4, 7 and 15. */
export interface Cuts {
  parameter: string;
  values: readonly number[];
}

export interface ExportOptions {
  /** The names that the user gave, by label. */
  names?: ReadonlyMap<number, string>;
  /** Adds each row's cluster at each of these cuts. */
  cuts?: Cuts | undefined;
  /** Adds the algorithm's own figures for each row, such as HDBSCAN's membership strength. */
  details?: boolean;
  /** The column that names the rows of a tree. Left out, the first identifier, or row numbers. */
  nameColumn?: string | undefined;
}

export interface Exported {
  blob: Blob;
  notices: Notice[];
}
