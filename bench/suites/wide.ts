// Every algorithm and every distance, as multiples of the Euclidean `mst` on as many rows.
import { algorithms } from "../../web/algorithms/index.js";
import type { AlgorithmName, ClusterOptions, Metric } from "../../web/library/types.js";
import { formatCount } from "../../web/model/format.js";
import { metrics } from "../../web/model/options.js";
import { timeOurs } from "../library.js";
import { against, threadCounts } from "../measure.js";
import { generate, type Sample } from "../shapes.js";
import type { BenchOptions, Figure } from "../suite.js";

/** These may have to compare every pair. */
const mostRows: Partial<Record<Metric, number>> = {
  hamming: 100_000,
  jaccard: 100_000,
  precomputed: 1000,
};

function sampleFor(metric: Metric, rows: number): Sample {
  if (metric === "hamming" || metric === "jaccard") {
    const { values, dimensions } = generate("blobs", rows, 30);
    const code = (x: number): number => (metric === "hamming" ? Math.round(x / 4) : Number(x > 0));
    return { values: values.map(code), dimensions };
  }
  const sample = generate("blobs", rows, metric === "cosine" ? 3 : 2);
  if (metric !== "precomputed") return sample;
  const gap = (cell: number, column: number): number =>
    sample.values[2 * Math.floor(cell / rows) + column]! -
    sample.values[2 * (cell % rows) + column]!;
  const values = Float64Array.from({ length: rows * rows }, (_, cell): number =>
    Math.hypot(gap(cell, 0), gap(cell, 1)),
  );
  return { values, dimensions: rows };
}

const cases: readonly (readonly [string, ClusterOptions])[] = [
  ...algorithms.map(({ name }): [string, ClusterOptions] => [
    name,
    { algorithm: name as AlgorithmName },
  ]),
  ...metrics.map((metric): [string, ClusterOptions] => [
    `mst under ${metric}`,
    { algorithm: "mst", metric },
  ]),
].filter(([name]): boolean => name !== "mst" && name !== "mst under euclidean");

export default async function* ({ size, only }: BenchOptions): AsyncIterable<Figure> {
  for (const fullRows of [1000, 100_000, 1_000_000]) {
    const rows = Math.max(1000, Math.round(fullRows * size));
    for (const threads of threadCounts) {
      const plain = await timeOurs(sampleFor("euclidean", rows), { algorithm: "mst", threads });
      for (const [work, options] of cases) {
        const name = `${work}, ${formatCount(rows)} rows, threads ${threads}: time over mst`;
        const metric = options.metric ?? "euclidean";
        if (!only.test(name) || rows > (mostRows[metric] ?? rows)) continue;
        const { seconds } = await timeOurs(sampleFor(metric, rows), { ...options, threads });
        const target = work === "hybrid" && fullRows === 1_000_000 ? { atMost: 5 } : {};
        yield {
          name,
          value: seconds / plain.seconds,
          detail: against(seconds, plain.seconds),
          ...target,
        };
      }
    }
  }
}
