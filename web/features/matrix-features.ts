// Placeholder: no checks yet.
import type { DataKind, Features } from "../model/features.js";
import type { DataOptions } from "../model/options.js";
import type { Matrix } from "../model/table.js";

export function matrixKind({ metric }: DataOptions): DataKind {
  return metric === "precomputed" ? "distances" : "numeric";
}

export function matrixFeatures({ values, dimensions }: Matrix, options: DataOptions): Features {
  const scale = !options.scale || options.scale === "auto" ? "none" : options.scale;
  return {
    values: values instanceof Float64Array ? values : Float64Array.from(values),
    dimensions,
    categorical: new Uint8Array(dimensions),
    names: Array.from({ length: dimensions }, (_, i): string => `x${i + 1}`),
    settings: { metric: options.metric ?? "euclidean", scale },
    notices: [],
  };
}
