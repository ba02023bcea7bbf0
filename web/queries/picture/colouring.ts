import { formatNumber } from "../../model/format.js";
import { type Colouring, mostLegendEntries } from "../../model/picture.js";
import type { PlottedColumn } from "./plotted-column.js";
import { clipped } from "./row-lines.js";

/** Codes go by decreasing count, as labels do, so the commonest get the most distinct colours. */
function byCategory({ title, values }: PlottedColumn, categories: readonly string[]): Colouring {
  const tally = new Int32Array(categories.length);
  for (const value of values) if (value >= 0) tally[value]!++;
  const order = [...categories.keys()].sort((a, b): number => tally[b]! - tally[a]!);
  const codeOf = new Int32Array(categories.length);
  for (const [place, category] of order.entries()) codeOf[category] = place + 1;
  const codes = new Int32Array(values.length);
  const counts = new Int32Array(categories.length + 1);
  for (let row = 0; row < values.length; row++) {
    if (values[row]! >= 0) codes[row] = codeOf[values[row]!]!;
    counts[codes[row]!]!++;
  }
  const names = order
    .slice(0, mostLegendEntries)
    .map((category): string => clipped(categories[category]!));
  return { kind: "categories", title, codes, counts, names };
}

function byScale({ title, values, ticks }: PlottedColumn): Colouring {
  let [low, high] = [Infinity, -Infinity];
  for (const value of values) {
    if (value < low) low = value;
    if (value > high) high = value;
  }
  // Halves, so that the widest range does not overflow.
  const range = high / 2 - low / 2 || 1;
  const shares = new Float32Array(values.length);
  for (let row = 0; row < values.length; row++) shares[row] = (values[row]! / 2 - low / 2) / range;
  const write = (value: number): string => {
    if (!Number.isFinite(value)) return "";
    return ticks === "date" ? new Date(value).toISOString().slice(0, 10) : formatNumber(value);
  };
  return { kind: "scale", title, shares, low: write(low), high: write(high) };
}

export function colouringOf(column: PlottedColumn): Colouring {
  return column.categories ? byCategory(column, column.categories) : byScale(column);
}
