// The built library, timed from the call to the result on the calling thread.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { ClusterOptions, Library } from "../web/library/types.js";
import { formatCount } from "../web/model/format.js";
import { bestOf, runPeer } from "./measure.js";
import type { Sample } from "./shapes.js";
import type { BenchOptions } from "./suite.js";

export const library: Library = await import(
  new URL("../dist/lib/library/node.js", import.meta.url).href
);

export interface TreeTime {
  seconds: number;
  /** The sum of the tree's edges. */
  weight: number;
}

/** Rows and columns of the Gaussian blobs that the targets are set on. */
export const headlineSizes: readonly (readonly [number, number])[] = [
  [1_000_000, 2],
  [1_000_000, 3],
  [200_000, 5],
  [100_000, 10],
  [20_000, 64],
  [10_000, 384],
];

export function sizeName(rows: number, columns: number): string {
  return `${formatCount(rows)} x ${columns}`;
}

export async function timeOurs(sample: Sample, options: ClusterOptions): Promise<TreeTime> {
  const { seconds, value } = await bestOf(() => library.cluster(sample, options), 4);
  return { seconds, weight: value.edges.weight.reduce((sum, x): number => sum + x, 0) };
}

export function timePeer(
  { python, scratch }: BenchOptions,
  peer: string,
  sample: Sample,
  threads: number,
  minSamples: number = 1,
): TreeTime {
  const file = join(scratch, "points.bin");
  writeFileSync(file, sample.values);
  const args = [peer, file, `${sample.dimensions}`, `${minSamples}`];
  return runPeer<TreeTime>(python, "trees.py", args, threads);
}

export function checkWeights(name: string, ours: TreeTime, theirs: TreeTime): void {
  if (Math.abs(ours.weight - theirs.weight) <= 1e-9 * theirs.weight) return;
  throw new Error(`${name}: our tree weighs ${ours.weight}, and the peer's ${theirs.weight}.`);
}
