import type { Algorithm } from "../model/algorithm.js";
import { formatCount, formatNumber, plural } from "../model/format.js";
import { k } from "./shared.js";

function curveTitle(title: string): (sampled: number) => string {
  return (sampled: number): string =>
    sampled > 0 ? `${title}, in a sample of ${formatCount(sampled)}` : title;
}

/** Rounded down, so that the value given as advice does make the closest rows neighbours. */
function reachableTheta(similarity: number): number {
  const scale = 10 ** Math.max(2, 1 - Math.floor(Math.log10(similarity)));
  return Math.floor(similarity * scale) / scale;
}

export const rock = {
  name: "rock",
  title: "ROCK",
  whenToChoose:
    "Choose it for survey answers, shopping baskets and other categories: it groups rows that have many neighbours in common.",
  parameters: [
    k,
    {
      name: "theta",
      kind: "number",
      min: 0,
      max: 1,
      main: true,
      label: "Neighbours from (θ)",
      help: "Rows at least this alike are neighbours; the distance decides what alike means. Left out, it is chosen from the data.",
    },
    {
      name: "f",
      kind: "number",
      min: 1e-9,
      max: 10,
      label: "Expected links, f(θ)",
      help: "A row in a cluster of n is expected to have n to this power neighbours there; higher values hold large clusters back. Left out, it is (1 − θ) / (1 + θ).",
    },
    {
      name: "reassign",
      kind: "boolean",
      label: "Reassign rows",
      help: "After merging, moves each categorical row to the cluster whose answers it fits best, and places rows that have no neighbour. On unless turned off or published is set.",
    },
    {
      name: "memory",
      kind: "number",
      min: 1,
      max: 2000,
      label: "Memory for links (MB)",
      help: "Past this, a sample is merged and the other rows are placed afterwards. Left out, it is 256, enough for 10,112 rows.",
    },
    {
      name: "published",
      kind: "boolean",
      label: "As published",
      help: "Runs the paper's plain algorithm, in which every stray row counts as one of the k clusters.",
    },
  ],
  defaultMetrics: { categorical: "jaccard", numeric: "gower" },
  facts: { neighbours: "Neighbours of an average row", f: "f(θ)", mergedRows: "Rows merged" },
  sentences: {
    "theta-one": (): string =>
      "At theta 1 only identical rows are neighbours and f(theta) is 0, so merges cannot be compared. Choose theta below 1, or leave it out.",
    "published-reassign": (): string =>
      "The published algorithm does not reassign rows. Turn off published or reassign.",
    "no-neighbours": (theta: number, closest: number): string =>
      closest > 0
        ? `No row has a neighbour at theta ${theta}. Lower theta to ${reachableTheta(closest)} or less, where the closest rows are, or leave it out.`
        : "No row has a neighbour at any theta, because no two rows have anything in common. Choose columns whose values repeat, or another distance.",
    "k-past-rows": (asked: number, rows: number): string =>
      `k is ${formatCount(asked)}, but ROCK has only ${plural(rows, "row")} to merge. Choose k from 1 to ${formatCount(rows)}.`,
    "k-past-sample": (asked: number, most: number): string =>
      `k is ${formatCount(asked)}, but the sample that fits in memory can give only ${plural(most, "cluster")}. Lower k or raise memory.`,

    sampled: (sampled: number, rows: number, memory: number): string =>
      `The links of ${formatCount(rows)} rows would not fit in ${formatNumber(memory)} MB, so a sample of ${formatCount(sampled)} was merged and the others were placed afterwards. The tree spans the sample. Raise memory for a larger one.`,
    "chose-theta": (theta: number, neighbours: number): string =>
      `Theta was set to ${theta}, at which an average row has ${formatNumber(neighbours)} neighbours.`,
    "chose-k": (clusters: number): string =>
      clusters === 1
        ? "The rows show no clear groups, so they form one cluster. Give k to divide them anyway."
        : `${formatCount(clusters)} clusters fit the rows most clearly. Give k for another number.`,
    "links-ran-out": (clusters: number, asked: number, theta: number, given: number): string =>
      `Links ran out at ${formatCount(clusters)} clusters, before k reached ${formatCount(asked)}: at theta ${theta} no two of them share a neighbour. ${given ? "Lower theta or raise k." : "Raise k, or choose columns in which the groups overlap."}`,
    strays: (rows: number, reassigned: number): string =>
      reassigned
        ? `${plural(rows, "row has", "rows have")} nothing in common with any cluster, and label 0.`
        : `${plural(rows, "row has", "rows have")} no neighbour in any cluster, and label 0. Lower theta to place more.`,
    "other-count": (clusters: number): string => plural(clusters, "cluster"),

    "step-neighbours": (theta: number, pairs: number, mean: number, drawn: number): string =>
      `Rows at least ${theta} alike are neighbours: ${plural(pairs, "pair")}, ${formatNumber(mean)} for an average row${drawn < pairs ? ` (${formatCount(drawn)} are drawn)` : ""}. Each neighbour that two rows share is a link.`,
    "step-merges": (merges: number, a: number, b: number, goodness: number, left: number): string =>
      `${merges === 1 ? "The best-linked pair merges" : `${formatCount(merges)} merges, best-linked first. The last`}: ${plural(a, "row")} with ${formatCount(b)}, at goodness ${formatNumber(goodness)}. ${plural(left, "cluster is", "clusters are")} left.`,
    "step-placed": (rows: number, merged: number, clusters: number): string =>
      `Merging stops${merged > clusters ? ` at ${formatCount(merged)} sizeable clusters, and those with the most similar answers join to make ${formatCount(clusters)}` : ""}.${rows > 0 ? ` ${plural(rows, "row goes", "rows go")} to the cluster that fits best.` : ""}`,
    "step-tree": (edges: number): string =>
      `The spanning tree of the same rows has ${plural(edges, "edge")}.`,
    "step-done": (clusters: number, unassigned: number): string =>
      `${plural(clusters, "cluster")}${unassigned > 0 ? `; ${plural(unassigned, "row is", "rows are")} in none` : ""}.`,
    "curve-neighbours": curveTitle("Neighbours of an average row"),
    "curve-clusters": curveTitle("Clusters when links run out"),
    "curve-strays": curveTitle("Rows without a link"),
  },
} as const satisfies Algorithm;
