// How a widget looks: the attributes that the widget reads and the page's Embed button writes.
import { invalidValue, type Parameter } from "../model/parameters.js";
import type { View } from "../state/view.js";

export const widgetControls = ["algorithm", "parameters", "toolbar", "timeline", "legend"] as const;

export interface Look {
  controls?: readonly string[];
  autoplay?: boolean;
  theme?: string;
  axes?: readonly string[];
  colourBy?: string;
  labelBy?: string;
  edges?: boolean;
  centres?: boolean;
  numbers?: boolean;
}

export const lookParameters: readonly Parameter[] = [
  { name: "controls", kind: "list", label: "Controls", help: "The controls to show." },
  { name: "autoplay", kind: "boolean", label: "Autoplay", help: "Replay the run at the start." },
  {
    name: "theme",
    kind: "choice",
    choices: ["light", "dark", "auto"],
    label: "Theme",
    help: "auto follows the reader's system. Left out, it follows the page's color-scheme.",
  },
  { name: "axes", kind: "list", label: "Axes", help: "Two columns, projection or tree." },
  { name: "colourBy", kind: "text", label: "Colour by", help: "A column to colour by." },
  { name: "labelBy", kind: "text", label: "Labels", help: "A column; if empty, row numbers." },
  { name: "edges", kind: "boolean", label: "Edges", help: "Whether to draw the tree." },
  { name: "centres", kind: "boolean", label: "Centres", help: "Whether to mark the centres." },
  { name: "numbers", kind: "boolean", label: "Numbers", help: "Whether to number the clusters." },
];

function axesOf(axes: readonly string[]): View["axes"] {
  if (axes.length === 2) return [axes[0]!, axes[1]!];
  const word = axes.join();
  if (word === "projection" || word === "tree") return word;
  throw invalidValue("axes", "two columns, projection or tree", word);
}

export function viewOf({ axes, colourBy, labelBy, edges, centres, numbers }: Look): View {
  return {
    axes: axes && axesOf(axes),
    colourBy,
    labelBy: labelBy === "" ? true : labelBy,
    edges,
    centres,
    numbers,
  };
}

export function lookOf({ axes, colourBy, labelBy, edges, centres, numbers }: View): Look {
  return {
    axes: typeof axes === "string" ? [axes] : axes,
    colourBy,
    labelBy: labelBy === true ? "" : labelBy,
    edges,
    centres,
    numbers,
  };
}
