import type { Algorithm } from "../model/algorithm.js";
import { formatCount, plural } from "../model/format.js";
import { k } from "./shared.js";
import { treeCutSentences } from "./tree-cuts.js";

function describeMerges(merges: number, forced: number): string {
  if (forced === 0) return `${plural(merges, "merge takes", "merges take")} the shortest edge.`;
  if (merges === 1) return "Sizes are too unequal, so the smallest group merges first.";
  return `${formatCount(merges)} merges; in ${formatCount(forced)} a smallest group goes first, to even out the sizes.`;
}

export const genie = {
  name: "genie",
  title: "Genie",
  whenToChoose:
    "Choose it when you know how many groups there are and expect them to be of similar size, whatever their shape.",
  parameters: [
    k,
    {
      name: "giniThreshold",
      kind: "number",
      min: 0,
      max: 1,
      main: true,
      label: "Inequality allowed",
      help: "While the Gini index of the cluster sizes is above this, the smallest clusters merge first. Lower gives more even sizes, and 1 is single linkage. Left out, it is 0.3.",
    },
  ],
  sentences: {
    ...treeCutSentences,
    "step-copies": (copies: number): string =>
      `${plural(copies, "row joins", "rows join")} an identical one.`,
    "step-merges": (merges: number, forced: number, groups: number): string =>
      `${describeMerges(merges, forced)} ${plural(groups, "group remains", "groups remain")}.`,
    "step-unused-edges": (edges: number): string =>
      `Merging stops, with ${plural(edges, "edge")} of the tree unused.`,
  },
} as const satisfies Algorithm;
