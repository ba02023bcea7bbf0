// The library's readTable beside pandas.read_csv: time, peak memory and growth.
import { execFileSync } from "node:child_process";
import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { formatCount } from "../../web/model/format.js";
import { against, canImport, megabytes, runPeer } from "../measure.js";
import type { Reading } from "../read-once.js";
import { generate, toCsv } from "../shapes.js";
import type { BenchOptions, Figure } from "../suite.js";

const shapes: readonly [rows: number, columns: number][] = [
  [1_000_000, 2],
  [100_000, 100],
];

function readOnce(file: string): Reading {
  const args = ["--import", "tsx", join(import.meta.dirname, "../read-once.ts"), file];
  return JSON.parse(execFileSync(process.execPath, args, { encoding: "utf8" })) as Reading;
}

export default async function* (options: BenchOptions): AsyncIterable<Figure | string> {
  const { python, scratch, size, only } = options;
  const hasPandas = canImport(python, "pandas");
  if (!hasPandas) yield `the time of reading, as ${python} cannot import pandas`;
  const file = join(scratch, "table.csv");
  for (const [fullRows, columns] of shapes) {
    const rows = Math.round(fullRows * size);
    const name = `Reading ${formatCount(rows)} x ${columns}`;
    if (!only.test(name)) continue;
    writeFileSync(file, toCsv(generate("blobs", rows / 10, columns)));
    const tenth = readOnce(file);
    writeFileSync(file, toCsv(generate("blobs", rows, columns)));
    const ours = readOnce(file);
    if (hasPandas) {
      const theirs = runPeer<Omit<Reading, "peakBytes">>(python, "reading.py", [file]);
      if (!(Math.abs(ours.sum / theirs.sum - 1) < 1e-9)) {
        throw new Error("Coppice and pandas read different numbers.");
      }
      yield {
        name: `${name}: time over that of pandas`,
        value: ours.seconds / theirs.seconds,
        detail: against(ours.seconds, theirs.seconds),
        atMost: 1.5,
      };
    }
    const bytes = statSync(file).size;
    yield {
      name: `${name}: peak memory over the file's size`,
      value: ours.peakBytes / bytes,
      detail: `${megabytes(ours.peakBytes)} against ${megabytes(bytes)}`,
      atMost: 4,
    };
    yield {
      name: `${name}: time over that of a tenth of the rows`,
      value: ours.seconds / tenth.seconds,
      detail: against(ours.seconds, tenth.seconds),
      atMost: 12,
    };
  }
}
