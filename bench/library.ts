// The built library, timed from the call to the result on the calling thread.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { ClusterOptions, ClusterResult, Library } from "../web/library/types.js";
import { formatCount } from "../web/model/format.js";
import { against, bestOf, formatSeconds, runPeer } from "./measure.js";
import type { Sample } from "./shapes.js";
import type { BenchOptions, Figure } from "./suite.js";

export const library: Library = await import(
  new URL("../dist/lib/library/node.js", import.meta.url).href
);

export interface TreeTime {
  seconds: number;
  /** The sum of the tree's edges; null from a peer that gives only labels. */
  weight: number | null;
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
  const work = (): Promise<ClusterResult> => library.cluster(sample, options);
  const first = await bestOf(work, 4, 15);
  // Quick work is repeated for half a second, as the peers' is.
  const { seconds, value } = first.seconds < 0.125 ? await bestOf(work, Infinity, 0.5) : first;
  return { seconds, weight: value.edges.weight.reduce((sum, x): number => sum + x, 0) };
}

/** Undefined if the peer crashes, as quitefastmst does on many copies of one row. */
export function timePeer(
  { python, scratch }: BenchOptions,
  peer: string,
  sample: Sample,
  threads: number,
  minSamples: number = 1,
): TreeTime | undefined {
  const file = join(scratch, "points.bin");
  writeFileSync(file, sample.values);
  const args = [peer, file, `${sample.dimensions}`, `${minSamples}`];
  try {
    return runPeer<TreeTime>(python, "trees.py", args, threads);
  } catch (error) {
    console.error(String(error));
    return undefined;
  }
}

/** How many times as fast we are. Throws if the peer reports a tree of another weight. */
export function compare(
  name: string,
  ours: TreeTime,
  theirs: TreeTime | undefined,
  atLeast: number,
): Figure | string {
  if (!theirs) return `${name}: the peer failed; we took ${formatSeconds(ours.seconds)}`;
  if (theirs.weight !== null && !(Math.abs(ours.weight! - theirs.weight) <= 1e-9 * theirs.weight)) {
    throw new Error(`${name}: our tree weighs ${ours.weight}, and the peer's ${theirs.weight}.`);
  }
  const detail = against(ours.seconds, theirs.seconds);
  return { name, value: theirs.seconds / ours.seconds, detail, atLeast };
}
