import type { Algorithm } from "../model/algorithm.js";
import { formatCount, formatNumber, plural } from "../model/format.js";
import { k } from "./shared.js";
import { minSamples, treeCutSentences } from "./tree-cuts.js";

export const lumbermark = {
  name: "lumbermark",
  title: "Lumbermark",
  whenToChoose:
    "Choose it when you know how many groups there are, and they may differ in shape, size and density or lie among outliers.",
  parameters: [
    k,
    {
      name: "minClusterSize",
      kind: "integer",
      min: 1,
      label: "Smallest cluster",
      help: "A cut must leave this many rows on both sides, not counting the tree's leaves. Left out, it is a quarter of an even share and at least 10. It is lowered if k clusters need that.",
    },
    minSamples,
  ],
  sentences: {
    ...treeCutSentences,
    "min-size-lowered": (clusters: number, from: number, to: number): string =>
      `The tree has no ${formatCount(clusters)} parts of ${plural(from, "row")} each, leaves aside, so that floor was lowered to ${formatCount(to)}.`,
    "step-balanced-cut": (cut: number, length: number, larger: number, smaller: number): string =>
      `Cut ${formatCount(cut)}: the longest edge with enough on both sides (${formatNumber(length)}) parts ${plural(larger, "row")} from ${formatCount(smaller)}, leaves aside.`,
    "step-balanced-cuts": (first: number, last: number, length: number): string =>
      `Cuts ${formatCount(first)} to ${formatCount(last)} take the next longest such edges, down to ${formatNumber(length)}.`,
    "step-inner-rows": (leaves: number): string =>
      `The parts take their colours; ${plural(leaves, "leaf follows its neighbour", "leaves follow their neighbours")} next.`,
  },
} as const satisfies Algorithm;
