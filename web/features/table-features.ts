// From a table's columns to what the core is given.

import { namesOf } from "../model/column-names.js";
import { CoppiceError, type Notice } from "../model/errors.js";
import type { DataKind, Features } from "../model/features.js";
import { quoted } from "../model/format.js";
import type { DataOptions, Metric } from "../model/options.js";
import type { Baskets, Column, Table } from "../model/table.js";
import { type Choice, chooseColumns } from "./choose-columns.js";
import { canonicalOrder } from "./column-order.js";
import { isBinary, needsNumbers } from "./column-traits.js";
import {
  countOver,
  gapsByRow,
  missingNotices,
  sentinelNotices,
  zeroRowNotices,
} from "./missing-values.js";
import { mirror, rowMajor } from "./row-major.js";
import { areEmbeddings, needsScaling } from "./spreads.js";

/** Past this share of rows with a gap, leaving them all out would lose too much of the table. */
const mostIncomplete = 0.3;

const kinds: WeakMap<Table, { key: string; kind: DataKind }> = new WeakMap();

/** What the columns that would be clustered are. Cheap: it is asked again at every re-cut. */
export function tableKind(table: Table, options: DataOptions): DataKind {
  const key = JSON.stringify([options.metric, options.columns, options.exclude]);
  if (kinds.get(table)?.key !== key) {
    kinds.set(table, { key, kind: chooseColumns(table, options).kind });
  }
  return kinds.get(table)!.kind;
}

function usualMetric({ columns, kind }: Choice): Metric {
  if (kind === "distances") return "precomputed";
  if (kind === "alleles") return "hamming";
  if (kind !== "numeric") return "gower";
  const roles = columns.map(({ role }): string => role).sort();
  if (roles.join() === "latitude,longitude") return "haversine";
  return areEmbeddings(columns) ? "cosine" : "euclidean";
}

/** Without a header, a place cannot be told from any other pair of numbers. */
function unnamedNotices(table: Table, columns: readonly Column[], options: DataOptions): Notice[] {
  if (table.files[0]!.reading.header) return [];
  const reach = columns.map(({ range }): number =>
    range && !range.isWhole ? Math.max(-range.min, range.max) : Number.NaN,
  );
  const mayBePlaces =
    !options.metric && reach.length === 2 && Math.min(...reach) <= 90 && Math.max(...reach) <= 360;
  const hint = mayBePlaces
    ? " If they are latitude and longitude, choose the haversine distance."
    : "";
  const message = `The file has no header, so its columns are named x1, x2, … and were judged by their values alone.${hint}`;
  return [{ code: "no-header", message }];
}

function basketFeatures({ items, offsets }: Baskets, options: DataOptions): Features {
  return {
    values: new Float64Array(items),
    dimensions: 0,
    offsets,
    categorical: new Uint8Array(),
    names: [],
    settings: { ...options, metric: options.metric ?? "jaccard", scale: "none" },
    notices: [],
  };
}

function onSphere(columns: readonly Column[]): Column[] {
  const [first, second] = columns;
  if (!first || !second || columns.length > 2) return [...columns];
  const isBeyondPoles = ({ range }: Column): boolean => range!.min < -90 || range!.max > 90;
  const isSwapped =
    first.role === "longitude" ||
    second.role === "latitude" ||
    (first.role !== "latitude" &&
      !isBeyondPoles(second) &&
      (isBeyondPoles(first) || /^x$/i.test(first.name)));
  return isSwapped ? [second, first] : [first, second];
}

function categoricalFlags(columns: readonly Column[], kind: DataKind, metric: Metric): Uint8Array {
  // Under jaccard, a table of noughts and ones says which items each row has.
  const areItems = metric === "jaccard" && columns.every(isBinary);
  return Uint8Array.from(columns, ({ name, numbers, range }): number => {
    if (!numbers) return 1;
    if (needsNumbers(metric) || areItems) return 0;
    if (metric === "jaccard" && !range!.isWhole && kind === "mixed") {
      throw new CoppiceError(
        "not-categorical",
        `Column ${quoted(name)} holds measurements, and the jaccard distance compares categories. Leave it out, or use the gower distance.`,
      );
    }
    return kind === "categorical" ||
      metric === "hamming" ||
      (metric === "jaccard" && kind === "mixed")
      ? 1
      : 0;
  });
}

/** How many of its columns a row may lack and still be placed. */
function allowedGaps(metric: Metric, width: number, minCoverage: number = 0): number {
  if (needsNumbers(metric)) return 0;
  if (metric === "jaccard") return width - 1;
  return width - Math.max(Math.floor(width / 2) + 1, Math.ceil(minCoverage * width - 1e-9));
}

/** `preferred` is the algorithm's own distance for this kind. Unlike the user's, it picks no columns. */
export function tableFeatures(table: Table, options: DataOptions, preferred?: Metric): Features {
  const choice = chooseColumns(table, options);
  if (table.baskets) return basketFeatures(table.baskets, options);
  const { columns, kind } = choice;
  const notices: Notice[] = [...unnamedNotices(table, columns, options), ...choice.notices];
  const gaps = kind === "distances" ? undefined : gapsByRow(columns, table.rowCount);
  const isAuto = (options.scale ?? "auto") === "auto";

  let metric = options.metric ?? preferred ?? usualMetric(choice);
  const rescued = countOver(gaps, 0) - countOver(gaps, allowedGaps("gower", columns.length));
  if (
    !options.metric &&
    metric === "euclidean" &&
    isAuto &&
    rescued > Math.max(5, mostIncomplete * table.rowCount)
  ) {
    metric = "gower";
    notices.push({
      code: "gower-for-gaps",
      message:
        "Many rows lack a value, so the gower distance is used, which compares rows on the columns that both have.",
    });
  }
  let scale = options.scale === "auto" ? "none" : (options.scale ?? "none");
  if (isAuto && ["euclidean", "manhattan", "chebyshev"].includes(metric) && needsScaling(columns)) {
    scale = "zscore";
    notices.push({
      code: "standardised",
      message:
        "The columns' spreads differ widely, so each was standardised. Set the scaling to none to keep their own units.",
    });
  }
  notices.push(
    ...missingNotices(columns, gaps, allowedGaps(metric, columns.length, options.minCoverage)),
    ...sentinelNotices(columns),
  );

  const ordered =
    metric === "precomputed"
      ? columns
      : metric === "haversine"
        ? onSphere(columns)
        : canonicalOrder(columns);
  const categorical = categoricalFlags(ordered, kind, metric);
  const values = rowMajor(ordered, table.rowCount, categorical);
  if (metric === "cosine") notices.push(...zeroRowNotices(values, ordered.length));
  if (metric === "precomputed" && columns.length === table.rowCount) mirror(values, table.rowCount);
  return {
    values,
    dimensions: ordered.length,
    categorical,
    names: namesOf(ordered),
    settings: { ...options, metric, scale, columns: namesOf(columns) },
    notices,
  };
}
