import type { Algorithm } from "../model/algorithm.js";
import { formatNumber } from "../model/format.js";
import { k } from "./shared.js";

export const mst = {
  name: "mst",
  title: "Spanning tree",
  whenToChoose:
    "Choose it when groups are apart by a clear distance, or when you know the distance that should separate them.",
  parameters: [
    { ...k, excludes: ["threshold"] },
    {
      name: "threshold",
      kind: "number",
      min: 0,
      main: true,
      excludes: ["k"],
      label: "Cut above",
      help: "Cut every edge longer than this, in the data's own units (km on the sphere). With neither this nor k, the tree is cut at its clearest gap.",
    },
  ],
  sentences: {
    "clearest-gap": (below: number, above: number): string =>
      `The tree was cut at its clearest gap: no edge is between ${formatNumber(below)} and ${formatNumber(above)} long.`,
    "no-gap": (): string => "The edge lengths show no gap, so the tree was left whole.",
  },
} as const satisfies Algorithm;
