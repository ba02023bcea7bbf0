// What Genie, Lumbermark and HDBSCAN share.
import type { Sentences } from "../model/algorithm.js";
import { formatCount, plural } from "../model/format.js";
import type { Parameter } from "../model/parameters.js";

export const minSamples = {
  name: "minSamples",
  kind: "integer",
  min: 1,
  label: "Rows that measure density",
  help: "A row's core distance is the radius that holds this many rows, itself included. More smooths the density. Left out, it is 6, or fewer where clusters are tiny.",
} as const satisfies Parameter;

export const treeCutSentences: Sentences = {
  "k-chosen": (k: number, size: number): string =>
    k === 1
      ? `k was set to 1: the tree never splits into two groups of ${plural(size, "row")} or more.`
      : `k was set to ${formatCount(k)}, which best matches the stable groups of ${plural(size, "row")} or more in the tree.`,
  "min-samples-lowered": (asked: number, rows: number): string =>
    `minSamples was lowered from ${formatCount(asked)} to ${formatCount(rows)}, the number of rows.`,
  "step-core-distances": (drawn: number, points: number): string =>
    `A sphere about each row reaches its nearest neighbours${drawn < points ? ` (${formatCount(drawn)} are drawn)` : ""}. No edge counts as shorter than the radius at either end.`,
};
