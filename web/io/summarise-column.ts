import { formatNumber } from "../model/format.js";
import type { Column } from "../model/table.js";
import type { ColumnSummary, Histogram } from "../model/table-overview.js";

const mostBars = 16;

function numberHistogram({ numbers, range, isInstant }: Column): Histogram {
  const { min, max, isWhole } = range!;
  const bars = min === max ? 1 : isWhole ? Math.min(max - min + 1, mostBars) : mostBars;
  const counts = new Array<number>(bars).fill(0);
  // In halves, so that the widest range is still finite.
  const perHalf = min === max ? 0 : bars / (max / 2 - min / 2);
  for (let row = 0; row < numbers!.length; row++) {
    const bar = Math.floor((numbers![row]! / 2 - min / 2) * perHalf);
    if (bar >= 0) counts[Math.min(bar, bars - 1)]!++;
  }
  const words = (value: number): string => {
    if (!isInstant) return isWhole && Math.abs(value) < 1e4 ? String(value) : formatNumber(value);
    const isClock = min >= 0 && max < 2 ** 27;
    return new Date(value).toISOString().slice(isClock ? 11 : 0, isClock ? 16 : 10);
  };
  return { counts, labels: [words(min), words(max)] };
}

function categoryHistogram({ codes, categories }: Column): Histogram {
  const counts = new Int32Array(categories!.length);
  for (let row = 0; row < codes!.length; row++) if (codes![row]! >= 0) counts[codes![row]!]!++;
  const top = [...counts.keys()].sort((a, b): number => counts[b]! - counts[a]!).slice(0, mostBars);
  return {
    counts: top.map((code): number => counts[code]!),
    labels: top.map((code): string => categories![code]!),
    categoryCount: categories!.length,
  };
}

const summaries: WeakMap<Column, ColumnSummary> = new WeakMap();

export function summariseColumn(column: Column, rowCount: number): ColumnSummary {
  if (!summaries.has(column)) {
    const { name, ownName, role, missingCount, file, numbers, codes } = column;
    const isDrawn = role !== "identifier" && missingCount < rowCount;
    const histogram =
      isDrawn && (numbers ? numberHistogram(column) : codes && categoryHistogram(column));
    summaries.set(column, {
      name,
      ownName,
      role,
      missingCount,
      joined: file > 0,
      ...(histogram && { histogram }),
    });
  }
  return summaries.get(column)!;
}
