// The Euclidean spanning tree, with a cut and labels, beside quitefastmst's tree alone.
import { compare, headlineSizes, sizeName, timeOurs, timePeer } from "../library.js";
import { canImport, threadCounts } from "../measure.js";
import { generate } from "../shapes.js";
import type { BenchOptions, Figure } from "../suite.js";

export default async function* (options: BenchOptions): AsyncIterable<Figure | string> {
  if (!canImport(options.python, "quitefastmst")) {
    yield `the tree, as ${options.python} cannot import quitefastmst`;
    return;
  }
  for (const threads of threadCounts) {
    const ratios: number[] = [];
    for (const [fullRows, columns] of headlineSizes) {
      const rows = Math.round(fullRows * options.size);
      const name = `mst, ${sizeName(rows, columns)}, threads ${threads}: times as fast as quitefastmst`;
      if (!options.only.test(name)) continue;
      const sample = generate("blobs", rows, columns);
      const ours = await timeOurs(sample, { algorithm: "mst", k: 20, threads });
      const figure = compare(name, ours, timePeer(options, "quitefastmst", sample, threads), 2);
      if (typeof figure !== "string") ratios.push(figure.value);
      yield figure;
    }
    if (ratios.length === headlineSizes.length) {
      const value = ratios.reduce((product, x): number => product * x) ** (1 / ratios.length);
      yield { name: `mst, threads ${threads}: geometric mean`, value, detail: "", atLeast: 3 };
    }
  }
}
