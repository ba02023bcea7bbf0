import type { Algorithm, Sentences } from "../model/algorithm.js";
import { formatCount, formatNumber, plural } from "../model/format.js";

function drawnNote(drawn: number, all: number): string {
  return drawn < all ? ` (${formatCount(drawn)} are drawn)` : "";
}

const publishedSentences: Sentences = {
  "factor-settled": (factor: number, tolerance: number): string =>
    `radiusFactor was set to ${factor}: from there to 3, the criterion changes by less than ${tolerance} a step.`,
  "factor-unsettled": (factor: number, tolerance: number): string =>
    `radiusFactor was set to ${factor}, the last one tried: the criterion was still changing by ${tolerance} or more a step.`,
  "criteria-estimated": (): string =>
    "The sums over pairs of rows are estimated from a sample of the pairs in large clusters.",
  "other-factor": (clusters: number, factor: number): string =>
    `${plural(clusters, "cluster")} at radius factor ${factor}`,
  "curve-criterion": (): string => "Share of the variance within clusters",
  "curve-clusters": (): string => "Clusters",
  "step-condensations": (factor: number, drawn: number, points: number): string =>
    `A sphere about each row grows to ${factor} times the distance to its nearest${drawnNote(drawn, points)}.`,
  "step-links": (): string => "Each row links to the rows in its sphere: its condensation.",
  "step-drop-links": (mean: number, emptied: number): string =>
    `Links longer than the mean, ${formatNumber(mean)}, are dropped, which empties ${plural(emptied, "sphere")}.`,
  "step-drop-lists": (mean: number, emptied: number): string =>
    `${plural(emptied, "condensation is", "condensations are")} sparser than the mean, ${formatNumber(mean)}, and dropped.`,
  "step-networks": (): string => "The condensations that share a row merge into networks.",
};

const voteSentences: Sentences = {
  "no-structure": (): string =>
    "The rows form one cluster: no valley or gap between them stands out from chance.",
  "scales-disagree": (agreement: number): string =>
    `The scales agree only loosely (${agreement.toFixed(2)} of 1), so look at the coarser and finer answers too.`,
  "all-identical": (): string => "No two rows differ, so there is one cluster.",
  "few-rows": (points: number): string =>
    `With only ${plural(points, "distinct row")}, groups are parted where the tree has a plain gap.`,
  "voted-on-sample": (sample: number, points: number): string =>
    `The clusters were chosen on ${formatCount(sample)} of the ${plural(points, "distinct row")}. The full tree labels the rest, and shows any small separate groups.`,
  "no-runner-up": (asked: number, nearest: number): string =>
    `There is no ${asked < nearest ? "coarser" : "finer"} answer than this, so detail was set to ${nearest}.`,
  coarser: (clusters: number): string => `${plural(clusters, "cluster")} (coarser)`,
  finer: (clusters: number): string => `${plural(clusters, "cluster")} (finer)`,
  "step-spheres": (neighbours: number, drawn: number, points: number, most: number): string =>
    `A sphere about each row grows to the mean distance of its ${neighbours} nearest${drawnNote(drawn, points)}.${most > neighbours ? ` Other scales hold up to ${most}.` : ""}`,
  "step-condense": (count: number): string => `Close rows form ${plural(count, "condensation")}.`,
  "step-groups": (count: number): string =>
    `Condensations merge, the densest first, until a valley or a neck stops them: ${plural(count, "group")}.`,
  "step-vote": (ballots: number, clusters: number): string =>
    `${ballots} partitions vote, and ${plural(clusters, "cluster is", "clusters are")} taken. The sparser half of the spheres fades.`,
  "step-cores": (): string => "The dense spheres merge into networks, which the rest will join.",
};

export const hybrid = {
  name: "hybrid",
  title: "Hybrid",
  whenToChoose:
    "Choose it first for measurements: it finds groups of any shape without being told how many, and says so when there are none.",
  parameters: [
    {
      name: "detail",
      kind: "integer",
      min: -5,
      max: 5,
      main: true,
      label: "Coarser or finer",
      help: "0, the default, is the answer that the scales agree on most. Each step down is a runner-up with fewer clusters, and each step up one with more.",
    },
    {
      name: "published",
      kind: "boolean",
      label: "As published",
      help: "Runs the article's rule, which suits evenly placed points, in place of the vote across scales.",
    },
    {
      name: "radiusFactor",
      kind: "number",
      min: 1,
      max: 10,
      label: "Radius factor κ",
      help: "For the published form, which it turns on. A row's sphere is this many times the distance to its nearest. Left out, 1.5 to 3 are tried.",
    },
    {
      name: "prune",
      kind: "choice",
      choices: ["links", "lists"],
      label: "What is dropped",
      help: "For the published form, which it turns on. links (the default) drops each link longer than the mean; lists drops each whole condensation sparser than it.",
    },
    {
      name: "tolerance",
      kind: "number",
      min: 0,
      max: 1,
      label: "Tolerance",
      help: "For the published form, which it turns on. The search for a radius factor ends where the criterion changes by less than this share of the variance. Left out, it is 0.001.",
    },
  ],
  facts: {
    agreement: "Agreement of the scales, 0 to 1",
    varianceShare: "Share of the variance within clusters",
    centreSquares: "Sum of squared distances to centres",
    withinDistances: "Sum of distances within clusters",
    pairSquares: "Sum of squared distances within clusters",
  },
  sentences: {
    ...voteSentences,
    ...publishedSentences,
    "invalid-option": (published: number): string =>
      published
        ? "detail does not apply to the hybrid's published form. Leave it out, or leave out published, radiusFactor, prune and tolerance."
        : "radiusFactor, prune and tolerance belong to the hybrid's published form. Leave them out, or turn published on.",
    "step-tree": (): string => "The spanning tree's remaining edges join in.",
    "step-centres": (clusters: number): string =>
      clusters === 1 ? "The cluster's centre is marked." : "Each cluster's centre is marked.",
  },
} as const satisfies Algorithm;
