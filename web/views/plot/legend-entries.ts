import { formatCount } from "../../model/format.js";
import { mostLegendEntries } from "../../model/picture.js";
import { slotOf } from "../palette.js";
import { clusterName, type PlotProperties } from "./properties.js";

export interface LegendEntry {
  /** A cluster's label, or a category's code. */
  code: number;
  slot: number;
  name: string;
  count: number;
}

/** The largest clusters or categories, then the rows with none, and words for any left out. */
export function legendEntries(properties: PlotProperties): {
  entries: LegendEntry[];
  more: string;
} {
  const { clusters, slots, colouring } = properties;
  const categories = colouring?.kind === "categories" ? colouring : undefined;
  const counts = (colouring ? categories?.counts : clusters?.sizes) ?? new Int32Array(1);
  const entryOf = (code: number): LegendEntry => ({
    code,
    slot: categories ? code - 1 : slotOf(code, slots),
    name: categories ? (categories.names[code - 1] ?? "Missing") : clusterName(code, properties),
    count: counts[code]!,
  });
  const listed = Math.min(counts.length - 1, mostLegendEntries);
  const others = counts.length - 1 - listed;
  const codes = [...Array.from({ length: listed }, (_, i): number => i + 1), 0];
  return {
    entries: codes.map(entryOf).filter(({ count }): boolean => count > 0),
    more: others > 0 ? `and ${formatCount(others)} more` : "",
  };
}
