// The whole command, from starting the process to the last label, beside a Python script.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { formatCount } from "../../web/model/format.js";
import { against, bestOf, canImport, runPeer } from "../measure.js";
import { generate, toCsv } from "../shapes.js";
import type { BenchOptions, Figure } from "../suite.js";

const command: string = join(import.meta.dirname, "../../dist/lib/cli/main.js");
const k = "20";

/** The labels of a file, numbered in order of first appearance. */
function partitionIn(file: string): string {
  const numbers = new Map<string, number>();
  const labels = readFileSync(file, "utf8").trim().split("\n");
  for (const label of labels) if (!numbers.has(label)) numbers.set(label, numbers.size);
  return labels.map((label): number => numbers.get(label)!).join();
}

export default async function* (options: BenchOptions): AsyncIterable<Figure | string> {
  const { python, scratch, size, only } = options;
  if (!canImport(python, "pandas, scipy, quitefastmst")) {
    yield `the command line, as ${python} cannot import pandas, scipy and quitefastmst`;
    return;
  }
  const input = join(scratch, "points.csv");
  const [ourLabels, theirLabels] = [join(scratch, "ours.txt"), join(scratch, "theirs.txt")];
  const flags = ["--algorithm", "mst", "--k", k, "--scale", "none", "--format", "labels"];
  const manyRows = Math.round(1_000_000 * size);
  for (const rows of new Set([1000, Math.min(100_000, manyRows), manyRows])) {
    writeFileSync(input, toCsv(generate("blobs", rows, 2)));
    for (const threads of new Set([1, rows === manyRows ? availableParallelism() : 1])) {
      const name = `CSV to labels, ${formatCount(rows)} x 2, threads ${threads}: times as fast as Python`;
      if (!only.test(name)) continue;
      const args = [command, input, ...flags, "--threads", `${threads}`, "--output", ourLabels];
      const ours = await bestOf((): unknown =>
        execFileSync(process.execPath, args, { stdio: "pipe" }),
      );
      const theirs = await bestOf((): unknown =>
        runPeer(python, "command.py", [input, k, theirLabels], threads),
      );
      if (partitionIn(ourLabels) !== partitionIn(theirLabels)) {
        throw new Error("The command and quitefastmst give different clusters.");
      }
      const detail = against(ours.seconds, theirs.seconds);
      yield {
        name,
        value: theirs.seconds / ours.seconds,
        detail,
        ...(rows === manyRows && { atLeast: 2 }),
      };
    }
  }
}
