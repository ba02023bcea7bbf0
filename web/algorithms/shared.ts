import type { Sentences } from "../model/algorithm.js";
import { formatCount, formatNumber, plural } from "../model/format.js";
import type { Parameter } from "../model/parameters.js";

export const k = {
  name: "k",
  kind: "integer",
  min: 1,
  main: true,
  label: "Clusters",
  help: "How many clusters to make. Left out, it is chosen from the data.",
} as const satisfies Parameter;

/** The words for messages that do not belong to one algorithm. */
export const sharedSentences: Sentences = {
  cancelled: (): string => "The run was cancelled.",
  "too-many-clusters": (asked, distinct): string =>
    `k is ${formatCount(asked)}, but there ${distinct === 1 ? "is" : "are"} only ${plural(distinct, "distinct row")}. Choose k from 1 to ${formatCount(distinct)}.`,
  "no-usable-rows": (rows): string =>
    `None of the ${plural(rows, "row")} has enough values to be placed. Choose other columns.`,
  "baskets-metric": (): string => "Baskets can only be compared by the jaccard distance.",
  "haversine-columns": (columns): string =>
    `The haversine distance needs two columns, latitude and longitude, not ${columns}.`,
  "not-on-sphere": (row, latitude, longitude): string =>
    `Row ${formatCount(row)}: latitude ${latitude}, longitude ${longitude} is no place on the globe. Latitudes run from -90 to 90 and longitudes from -180 to 360.`,
  "not-square": (rows, columns): string =>
    `Precomputed distances need a square table, not ${plural(rows, "row")} by ${plural(columns, "column")}.`,
  "invalid-distance": (a, b, there, back): string =>
    `Rows ${formatCount(a)} and ${formatCount(b)} are ${there} apart one way and ${back} the other. Distances must be present, equal both ways and not negative.`,
  "nonzero-diagonal": (row, distance): string =>
    `Row ${formatCount(row)} is ${formatNumber(distance)} from itself. Give distances, with zeros on the diagonal, not similarities.`,

  "edit-not-in-tree": (edits): string =>
    `${plural(edits, "change made by hand was", "changes made by hand were")} passed over: this tree has no such edge.`,
  "edit-identical-rows": (edits): string =>
    `${plural(edits, "cut made by hand was", "cuts made by hand were")} passed over: identical rows stay together.`,
  "edit-no-cluster": (edits): string =>
    `${plural(edits, "change made by hand was", "changes made by hand were")} passed over: neither end of the edge is in a cluster.`,

  "step-rows": (rows): string => `${plural(rows, "row")}, not yet joined.`,
  "step-round": (round, edges, components): string =>
    `Round ${round}: each group takes its shortest way out. ${plural(edges, "new edge leaves", "new edges leave")} ${components === 1 ? "one tree" : plural(components, "group")}.`,
  "step-cuts": (edges): string => `${plural(edges, "edge is", "edges are")} cut.`,
  "step-colours": (clusters, unassigned): string =>
    `Colour spreads through ${plural(clusters, "cluster")}${unassigned > 0 ? `; ${plural(unassigned, "row is", "rows are")} in none` : ""}.`,
};
