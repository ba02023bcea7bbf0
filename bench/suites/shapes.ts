// The spanning tree on data that is not Gaussian blobs, beside quitefastmst, on one thread.
import { readFileSync } from "node:fs";
import { csvParse } from "d3-dsv";
import { compare, sizeName, timeOurs, timePeer } from "../library.js";
import { canImport } from "../measure.js";
import { generate, type Sample, type ShapeName, shapes } from "../shapes.js";
import type { BenchOptions, Figure } from "../suite.js";

const sizes: readonly (readonly [number, number])[] = [
  [1000, 2],
  [100_000, 2],
  [1_000_000, 2],
  [30_000, 8],
  [10_000, 64],
];

function realSample(path: string, isFeature: (column: string) => boolean): Sample {
  const rows = csvParse(readFileSync(new URL(`../../${path}`, import.meta.url), "utf8"));
  const columns = rows.columns.filter(isFeature);
  const values = rows.flatMap((row): number[] => columns.map((name): number => Number(row[name])));
  return { values: Float64Array.from(values), dimensions: columns.length };
}

function* samples(size: number): Iterable<[string, () => Sample]> {
  const zipCodes = "node_modules/vega-datasets/data/zipcodes.csv";
  yield ["zip codes", (): Sample => realSample(zipCodes, (name): boolean => /tude$/.test(name))];
  const digits = "public/samples/digits.csv";
  yield ["digits", (): Sample => realSample(digits, (name): boolean => /\d/.test(name))];
  for (const [fullRows, columns] of sizes) {
    const rows = Math.max(1000, Math.round(fullRows * size));
    for (const shape of Object.keys(shapes) as ShapeName[]) {
      yield [`${shape}, ${sizeName(rows, columns)}`, (): Sample => generate(shape, rows, columns)];
    }
  }
}

export default async function* (options: BenchOptions): AsyncIterable<Figure | string> {
  if (!canImport(options.python, "quitefastmst")) {
    yield `other shapes, as ${options.python} cannot import quitefastmst`;
    return;
  }
  for (const [data, make] of samples(options.size)) {
    const name = `mst, ${data}: times as fast as quitefastmst`;
    if (!options.only.test(name)) continue;
    const sample = make();
    const ours = await timeOurs(sample, { algorithm: "mst", k: 2, threads: 1 });
    yield compare(name, ours, timePeer(options, "quitefastmst", sample, 1), 1);
  }
}
