import type { Algorithm } from "../model/algorithm.js";
import { formatCount, formatNumber, plural } from "../model/format.js";
import { minSamples, treeCutSentences } from "./tree-cuts.js";

export const hdbscan = {
  name: "hdbscan",
  title: "HDBSCAN",
  whenToChoose:
    "Choose it to find dense groups of any shape, without saying how many, and to leave the scattered rows between them out as noise.",
  parameters: [
    {
      name: "minClusterSize",
      kind: "integer",
      min: 2,
      main: true,
      label: "Smallest cluster",
      help: "The fewest rows that make a cluster. Left out, it follows the number of rows.",
    },
    minSamples,
    {
      name: "assignNoise",
      kind: "boolean",
      main: true,
      label: "Give every row a cluster",
      help: "Gives each row of noise to the cluster that the tree joins it to first.",
    },
    {
      name: "selection",
      kind: "choice",
      choices: ["eom", "leaf"],
      label: "Selection",
      help: "eom (excess of mass, the default) takes the most stable clusters; leaf takes the finest.",
    },
    {
      name: "epsilon",
      kind: "number",
      min: 0,
      label: "Keep together below",
      help: "Clusters are not split along edges shorter than this, in the units of the tree's edges. Left out, it is 0.",
    },
    {
      name: "maxClusterSize",
      kind: "integer",
      min: 1,
      label: "Largest cluster",
      help: "Excess of mass passes over clusters with more rows than this. Left out, there is no limit.",
    },
    {
      name: "allowSingleCluster",
      kind: "boolean",
      label: "Allow one cluster",
      help: "Lets the densest rows of the whole table be the only cluster.",
    },
  ],
  facts: { noise: "Rows found to be noise" },
  rowDetails: { strength: "cluster_strength", outlierScore: "cluster_outlier_score" },
  sentences: {
    ...treeCutSentences,
    "no-split": (size: number, isOneCluster: number): string =>
      `The rows never split into two dense groups of ${formatCount(size)} or more, so ${isOneCluster ? "there is one cluster" : "all are noise"}. A smaller minClusterSize may find some.`,
    "step-split": (level: number, larger: number, smaller: number): string =>
      `Edges go, longest first, and stray rows fall away. At ${formatNumber(level)} a group splits into ${formatCount(larger)} and ${plural(smaller, "row")}.`,
    "step-splits": (level: number, splits: number, groups: number): string =>
      `Down to ${formatNumber(level)}, ${formatCount(splits)} more splits make ${formatCount(groups)} dense groups.`,
    "step-members": (noise: number): string =>
      `The chosen groups take their colours; ${plural(noise, "row of noise joins", "rows of noise join")} them next.`,
  },
} as const satisfies Algorithm;
