// A matrix is used as given, so all there is to do is check it.
import { numberedNames, placesOf } from "../model/column-names.js";
import { CoppiceError } from "../model/errors.js";
import type { DataKind, Features } from "../model/features.js";
import { formatCount } from "../model/format.js";
import { checkColumnCount, checkRowCount } from "../model/limits.js";
import type { DataOptions } from "../model/options.js";
import { invalidValue } from "../model/parameters.js";
import type { Matrix } from "../model/table.js";
import { noneChosen } from "./column-traits.js";
import { zeroRowNotices } from "./missing-values.js";

export function matrixKind({ metric }: DataOptions): DataKind {
  if (metric === "precomputed") return "distances";
  return metric === "hamming" || metric === "jaccard" ? "categorical" : "numeric";
}

function checkShape({ values, dimensions }: Matrix): void {
  if (!Array.isArray(values) && !(ArrayBuffer.isView(values) && "length" in values)) {
    throw new CoppiceError(
      "invalid-matrix",
      "The data must be a table from readTable, or { values, dimensions } with the values in one flat array.",
    );
  }
  if (!Number.isInteger(dimensions) || dimensions < 1) {
    throw new CoppiceError(
      "invalid-matrix",
      invalidValue("dimensions", "a whole number of at least 1", dimensions).message,
    );
  }
  if (values.length === 0) throw new CoppiceError("no-rows", "The matrix has no rows.");
  if (values.length % dimensions !== 0) {
    throw new CoppiceError(
      "invalid-matrix",
      `${formatCount(values.length)} values do not make whole rows of ${formatCount(dimensions)}.`,
    );
  }
  checkColumnCount(dimensions);
  checkRowCount(values.length / dimensions);
}

function checkFinite({ values, dimensions }: Matrix): void {
  for (let i = 0; i < values.length; i++) {
    if (Number.isFinite(values[i])) continue;
    const place = `Row ${formatCount(Math.floor(i / dimensions) + 1)}, column ${formatCount((i % dimensions) + 1)}`;
    const { message } = invalidValue(place, "a finite number", values[i]);
    throw new CoppiceError("not-finite", `${message} Drop the row or fill in a value.`);
  }
}

/** The places of the columns that the options keep, which are named x1, x2, …. */
function keptColumns(names: readonly string[], { columns, exclude = [] }: DataOptions): number[] {
  const wanted = new Set(placesOf(columns ?? names, names));
  const excluded = new Set(placesOf(exclude, names));
  const kept = [...names.keys()].filter(
    (place): boolean => wanted.has(place) && !excluded.has(place),
  );
  if (kept.length === 0) throw noneChosen();
  return kept;
}

export function matrixFeatures(matrix: Matrix, options: DataOptions): Features {
  checkShape(matrix);
  checkFinite(matrix);
  const { dimensions } = matrix;
  const names = numberedNames(dimensions);
  const kept = keptColumns(names, options);
  const missing = new Set((options.missing ?? []).filter(Boolean).map(Number));
  let values =
    matrix.values instanceof Float64Array ? matrix.values : new Float64Array(matrix.values);
  if (kept.length < dimensions || missing.size > 0) {
    const all = values;
    values = Float64Array.from(
      { length: (all.length / dimensions) * kept.length },
      (_, i): number => {
        const value = all[Math.floor(i / kept.length) * dimensions + kept[i % kept.length]!]!;
        return missing.has(value) ? Number.NaN : value;
      },
    );
  }
  const scale = !options.scale || options.scale === "auto" ? "none" : options.scale;
  return {
    values,
    dimensions: kept.length,
    categorical: new Uint8Array(kept.length),
    names: kept.map((place): string => names[place]!),
    settings: { ...options, metric: options.metric ?? "euclidean", scale },
    notices: options.metric === "cosine" ? zeroRowNotices(values, kept.length) : [],
  };
}
