// How time and the core's memory grow with the rows, in two columns on one thread.
import { loadNodeEngine } from "../../web/engine/load-node.js";
import type { AlgorithmName } from "../../web/library/types.js";
import { formatCount } from "../../web/model/format.js";
import { cut } from "../../web/queries/clustering.js";
import { Session } from "../../web/session/session.js";
import { timeOurs } from "../library.js";
import { against, megabytes } from "../measure.js";
import { generate, type Sample } from "../shapes.js";
import type { BenchOptions, Figure } from "../suite.js";

const steps: readonly (readonly [AlgorithmName, readonly number[]])[] = [
  ["mst", [100_000, 1_000_000, 10_000_000]],
  ["hdbscan", [100_000, 1_000_000]],
  ["hybrid", [100_000, 1_000_000]],
  ["lumbermark", [100_000, 1_000_000]],
  ["genie", [100_000, 1_000_000]],
];

/** The size that a new core's heap grows to. */
async function peakBytes(data: Sample, algorithm: AlgorithmName): Promise<number> {
  const engine = loadNodeEngine();
  const session = new Session((): typeof engine => engine);
  session.task.threads = 1;
  await cut(session, { source: { id: "", data }, settings: { algorithm } });
  return (await engine).core.heapBytes();
}

export default async function* ({ size, only }: BenchOptions): AsyncIterable<Figure> {
  for (const [algorithm, counts] of steps) {
    let fewer: { seconds: number; bytes: number } | undefined;
    for (const fullRows of only.test(algorithm) ? counts : []) {
      const rows = Math.round(fullRows * size);
      const sample = generate("blobs", rows, 2);
      const { seconds } = await timeOurs(sample, { algorithm, threads: 1 });
      const bytes = await peakBytes(sample, algorithm);
      const work = `${algorithm}, ${formatCount(rows)} rows`;
      if (fullRows === 1_000_000) {
        const target = algorithm === "mst" ? { atMost: 200 } : {};
        yield {
          name: `${work}: bytes a point`,
          value: bytes / rows,
          detail: megabytes(bytes),
          ...target,
        };
      }
      if (fewer) {
        const times = against(seconds, fewer.seconds);
        yield {
          name: `${work}: time over a tenth as many`,
          value: seconds / fewer.seconds,
          detail: times,
          atMost: 13,
        };
        const sizes = `${megabytes(bytes)} against ${megabytes(fewer.bytes)}`;
        yield {
          name: `${work}: memory over a tenth as many`,
          value: bytes / fewer.bytes,
          detail: sizes,
          atMost: 11,
        };
      }
      fewer = { seconds, bytes };
    }
  }
}
