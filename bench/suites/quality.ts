// Every algorithm on a folder of labelled sets: CSV files with columns x1, x2, ... and label0, ...
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { max, mean, range, rollup, sum } from "d3";
import { csvParse } from "d3-dsv";
import { descriptors } from "../../web/algorithms/index.js";
import type { AlgorithmName, ClusterOptions } from "../../web/library/types.js";
import { library } from "../library.js";
import type { Sample } from "../shapes.js";
import type { BenchOptions, Figure } from "../suite.js";

interface LabelledSet {
  name: string;
  sample: Sample;
  /** One label a row in each; 0 marks noise, which is not scored. */
  references: number[][];
}

const targets: Partial<Record<AlgorithmName, number>> = {
  hybrid: 0.8,
  genie: 0.73,
  lumbermark: 0.79,
};

function readSet(folder: string, file: string): LabelledSet {
  const rows = csvParse(readFileSync(join(folder, file), "utf8"));
  const named = (start: string): string[] =>
    rows.columns.filter((column): boolean => column.startsWith(start));
  const features = named("x");
  const values = rows.flatMap((row): number[] => features.map((x): number => Number(row[x])));
  const references = named("label").map((label): number[] =>
    rows.map((row): number => Number(row[label])),
  );
  if (features.length === 0 || references.length === 0)
    throw new Error(`${file} needs columns named x1, x2, ... and label0, ...`);
  const sample = { values: Float64Array.from(values), dimensions: features.length };
  return { name: file.replace(/\.csv$/, ""), sample, references };
}

/** A row that the algorithm left out counts as a cluster of its own. */
function adjustedRand(labels: Int32Array, reference: number[]): number {
  const rows = range(labels.length).filter((row): boolean => reference[row] !== 0);
  const pairs = ({ length }: number[]): number => (length * (length - 1)) / 2;
  const sharing = (key: (row: number) => unknown): number => sum(rollup(rows, pairs, key).values());
  const found = (row: number): number => labels[row] || -1 - row;
  const ours = sharing(found);
  const theirs = sharing((row): unknown => reference[row]);
  const both = sharing((row): string => `${found(row)} ${reference[row]}`);
  const byChance = (ours * theirs) / pairs(rows);
  const most = (ours + theirs) / 2;
  return most === byChance ? 1 : (both - byChance) / (most - byChance);
}

/** Against the reference that matches best. An algorithm that takes k gets each one's own. */
async function score(set: LabelledSet, algorithm: AlgorithmName, takesK: boolean): Promise<number> {
  const scores: number[] = [];
  for (const reference of set.references) {
    const k = new Set(reference.filter((label): boolean => label !== 0)).size;
    const options = { algorithm, ...(takesK && { k }) } as ClusterOptions;
    scores.push(adjustedRand((await library.cluster(set.sample, options)).labels, reference));
  }
  return max(scores)!;
}

export default async function* ({ data, only }: BenchOptions): AsyncIterable<Figure | string> {
  if (data === undefined) return yield "quality, as no --data folder was given";
  const folder = existsSync(join(data, "shapes")) ? join(data, "shapes") : data;
  const sets = readdirSync(folder)
    .filter((file): boolean => file.endsWith(".csv"))
    .map((file): LabelledSet => readSet(folder, file));
  if (sets.length === 0) return yield `quality, as ${folder} holds no CSV file`;

  for (const { name: algorithm, parameters } of descriptors) {
    const takesK = parameters.some((parameter): boolean => parameter.name === "k");
    const name = `${algorithm}, ${takesK ? "told k" : "no parameters"}: mean adjusted Rand index`;
    if (!only.test(name)) continue;
    const scored: { name: string; value: number }[] = [];
    for (const set of sets)
      scored.push({ name: set.name, value: await score(set, algorithm, takesK) });
    const worst = scored
      .sort((a, b): number => a.value - b.value)
      .slice(0, 3)
      .map((set): string => `${set.name} ${set.value.toFixed(2)}`);
    const atLeast = targets[algorithm];
    yield {
      name,
      value: mean(scored, (set): number => set.value)!,
      detail: `${sets.length} sets; worst: ${worst.join(", ")}`,
      ...(atLeast !== undefined && { atLeast }),
    };
  }
}
