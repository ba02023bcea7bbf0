// The whole of HDBSCAN beside a native mutual-reachability tree alone, and beside whole peers.
import { compare, headlineSizes, sizeName, timeOurs, timePeer } from "../library.js";
import { canImport } from "../measure.js";
import { generate } from "../shapes.js";
import type { BenchOptions, Figure } from "../suite.js";

const minSamples = 10;
const threads = 1;

export default async function* (options: BenchOptions): AsyncIterable<Figure | string> {
  const wholePeers = ["fast_hdbscan", "hdbscan"].filter((peer): boolean =>
    canImport(options.python, peer),
  );
  if (wholePeers.length === 0)
    yield `whole peers, as ${options.python} cannot import fast_hdbscan or hdbscan`;
  const hasTree = canImport(options.python, "quitefastmst");
  if (!hasTree) yield `the native tree, as ${options.python} cannot import quitefastmst`;

  for (const [fullRows, columns] of headlineSizes) {
    const rows = Math.round(fullRows * options.size);
    const work = `hdbscan, ${sizeName(rows, columns)}`;
    if (!options.only.test(work)) continue;
    const sample = generate("blobs", rows, columns);
    const settings = { algorithm: "hdbscan", minSamples, minClusterSize: 100, threads } as const;
    const ours = await timeOurs(sample, settings);
    const beside = (peer: string, atLeast: number): Figure | string =>
      compare(
        `${work}: times as fast as ${peer}`,
        ours,
        timePeer(options, peer, sample, threads, minSamples),
        atLeast,
      );
    if (hasTree) yield beside("quitefastmst", 1.5);
    // In many columns fast_hdbscan turns to approximate neighbours.
    const whole = wholePeers.find((peer): boolean => columns <= 10 || peer === "hdbscan");
    if (whole) yield beside(whole, 10);
  }
}
