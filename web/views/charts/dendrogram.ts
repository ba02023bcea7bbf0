import { type BaseType, type EnterElement, min, type Selection, sum } from "d3";
import { formatCount, formatNumber, plural } from "../../model/format.js";
import type { Branch } from "../../model/hierarchy.js";
import { slotColour, slotOf } from "../palette.js";
import type { Area } from "./chart.js";
import { HeightChart, type HeightProperties, type Scale } from "./height-chart.js";

export interface DendrogramProperties extends HeightProperties {
  branches: readonly Branch[];
  labels: Int32Array;
  slots: Int32Array;
  nameOf(label: number): string;
  onEdgeClick(edge: number): void;
  onClusterClick(label: number): void;
}

/** The label of a branch whose tips lie in several clusters. */
const mixed = -1;
const bandHeight = 6;

interface Placed extends Branch {
  x: number;
  label: number;
  /** The height at which it leaves its parent. */
  top: number;
  children: [] | [Placed, Placed];
}

/** Neighbouring tips of one cluster. */
interface Band {
  label: number;
  from: number;
  to: number;
}

type Marks<Element extends BaseType, Datum> = Selection<Element, Datum, SVGGElement, unknown>;

/** Makes a group with these parts for each new datum. */
function groupsOf<Datum>(
  ...parts: string[]
): (enter: Marks<EnterElement, Datum>) => Marks<SVGGElement, Datum> {
  return (enter): Marks<SVGGElement, Datum> => {
    const groups = enter.append("g");
    for (const part of parts) groups.append(part);
    return groups;
  };
}

function sharedLabel({ label: a }: Placed, { label: b }: Placed): number {
  return a === b || b === 0 ? a : a === 0 ? b : mixed;
}

/** Tips share some of the width equally, and the rest by their rows. */
function place(
  { branches, labels }: DendrogramProperties,
  area: Area,
): { placed: Placed[]; bands: Band[] } {
  const tips = branches.filter(({ edge }): boolean => edge < 0);
  const rows = sum(tips, ({ size }): number => size);
  const placed: Placed[] = [];
  const bands: Band[] = [];
  const visit = (index: number, top: number): Placed => {
    const branch = branches[index]!;
    const node: Placed = { ...branch, top, x: 0, label: 0, children: [] };
    placed[index] = node;
    if (branch.edge >= 0) {
      const [a, b] = [visit(branch.larger, branch.height), visit(branch.smaller, branch.height)];
      return Object.assign(node, {
        x: (a.x + b.x) / 2,
        label: sharedLabel(a, b),
        children: [a, b],
      });
    }
    const [last, label] = [bands.at(-1), labels[branch.row]!];
    const from = last?.to ?? area.left;
    const to = from + (area.right - area.left) * (0.7 / tips.length + (0.3 * branch.size) / rows);
    if (last?.label === label) last.to = to;
    else bands.push({ label, from, to });
    return Object.assign(node, { x: (from + to) / 2, label });
  };
  visit(0, branches[0]!.height);
  return { placed, bands };
}

/** The order in which a tree's edges join its rows, in the clusters' colours. */
export class DendrogramChart extends HeightChart<DendrogramProperties> {
  constructor() {
    super("dendrogram", "Cut height in the dendrogram", 214, 26);
  }

  protected shortest({ branches, lengths }: DendrogramProperties): number {
    return (
      min(branches, ({ height }): number | undefined => height || undefined) ?? lengths.at(-1)!
    );
  }

  protected drawMarks(properties: DendrogramProperties, area: Area, y: Scale): void {
    const { placed, bands } = place(properties, area);
    const colour = ({ label }: { label: number }): string | null =>
      label === mixed ? null : slotColour(slotOf(label, properties.slots));
    const splits = placed.filter(({ edge }): boolean => edge >= 0);
    const bar = ({ children: [a, b], height }: Placed): string => `M${a!.x},${y(height)}H${b!.x}`;
    const stem = ({ x, top, height }: Placed): string => `M${x},${y(top)}V${y(height)}`;
    this.layer("branches")
      .selectAll("path")
      .data(placed)
      .join("path")
      .attr("d", (node): string => stem(node) + (node.edge < 0 ? "" : bar(node)))
      .style("stroke", colour);

    const blocks = this.layer("bands")
      .selectAll<SVGGElement, Band>("g")
      .data(bands)
      .join(groupsOf<Band>("title", "rect", "text"))
      .attr("transform", ({ from }): string => `translate(${from},${area.bottom + 2})`)
      .on("click", (_, { label }): void => properties.onClusterClick(label));
    blocks.select("title").text(({ label }): string => properties.nameOf(label));
    blocks
      .select("rect")
      .attr("width", ({ from, to }): number => Math.max(1, to - from - 1))
      .attr("height", bandHeight)
      .style("fill", colour);
    blocks
      .select("text")
      .attr("x", ({ from, to }): number => (to - from) / 2)
      .attr("y", bandHeight + 13)
      .text(({ label, from, to }): string =>
        label > 0 && to - from > 7 * String(label).length + 2 ? String(label) : "",
      );
    this.#drawJoints(properties, splits, bar, y);
  }

  #drawJoints(
    { isCut, onEdgeClick }: DendrogramProperties,
    splits: Placed[],
    bar: (split: Placed) => string,
    y: Scale,
  ): void {
    const joints = this.layer("joints")
      .selectAll<SVGGElement, Placed>("g")
      .data(splits)
      .join(groupsOf<Placed>("title", "path", "circle"))
      .classed("cut", ({ edge }): boolean => isCut[edge] === 1)
      .on("click", (_, { edge }): void => onEdgeClick(edge));
    joints.select("path").attr("d", bar);
    joints
      .select("circle")
      .attr("r", 3)
      .attr("cx", ({ x }): number => x)
      .attr("cy", ({ height }): number => y(height));
    joints.select("title").text(({ edge, height, children: [a, b] }): string => {
      const sides = `${formatCount(a!.size)} and ${plural(b!.size, "row")}`;
      return `${formatNumber(height)} long, between ${sides}. Click to ${isCut[edge] ? "restore" : "cut"}.`;
    });
  }
}
