// Two threads beside one, and how much of a fit does not gain from the second.

import type { AlgorithmName } from "../../web/library/types.js";
import { headlineSizes, library, sizeName } from "../library.js";
import { against, formatSeconds, threadCounts } from "../measure.js";
import { generate, type Sample } from "../shapes.js";
import type { BenchOptions, Figure } from "../suite.js";

interface Timing {
  seconds: number;
  stages: Map<string, number>;
}

async function timeStages(
  sample: Sample,
  algorithm: AlgorithmName,
  threads: number,
): Promise<Timing> {
  const stages = new Map<string, number>();
  const start = performance.now();
  let current = { stage: "Sending rows", since: start };
  const enter = ({ stage }: { stage: string }): void => {
    const now = performance.now();
    stages.set(current.stage, (stages.get(current.stage) ?? 0) + (now - current.since) / 1000);
    current = { stage, since: now };
  };
  await library.cluster(sample, { algorithm, threads, onProgress: enter });
  enter({ stage: "" });
  return { seconds: (current.since - start) / 1000, stages };
}

/** Taking turns, so that a busy moment costs both alike. */
async function bestTimings(sample: Sample, algorithm: AlgorithmName): Promise<[Timing, Timing]> {
  const best: Timing[] = [];
  for (let run = 0; run < 10; run++) {
    const timing = await timeStages(sample, algorithm, 1 + (run % 2));
    if (timing.seconds < (best[run % 2]?.seconds ?? Infinity)) best[run % 2] = timing;
  }
  return [best[0]!, best[1]!];
}

export default async function* ({ size, only }: BenchOptions): AsyncIterable<Figure | string> {
  if (!threadCounts.includes(2)) {
    yield "threads, as the machine has one core";
    return;
  }
  const cases: (readonly [AlgorithmName, number, number])[] = [
    ...headlineSizes.map(([rows, columns]): [AlgorithmName, number, number] => [
      "mst",
      rows,
      columns,
    ]),
    ["hdbscan", 1_000_000, 2],
    ["hybrid", 1_000_000, 2],
  ];
  for (const [algorithm, fullRows, columns] of cases) {
    const rows = Math.round(fullRows * size);
    const work = `${algorithm}, ${sizeName(rows, columns)}`;
    if (!only.test(work)) continue;
    const [one, two] = await bestTimings(generate("blobs", rows, columns), algorithm);
    yield {
      name: `${work}: two threads, times as fast as one`,
      value: one.seconds / two.seconds,
      detail: against(two.seconds, one.seconds),
      atLeast: 1.7,
    };
    // By Amdahl's law, a stage that takes t1 on one thread and t2 on two has 2 t2 - t1 in series.
    const [stage, serial] = [...one.stages]
      .map(([name, t1]): [string, number] => [
        name,
        Math.min(t1, 2 * (two.stages.get(name) ?? 0) - t1),
      ])
      .reduce((a, b): [string, number] => (b[1] > a[1] ? b : a));
    yield {
      name: `${work}: most serial stage, share of the fit`,
      value: serial / one.seconds,
      detail: `${formatSeconds(serial)} in "${stage}"`,
      atMost: 0.1,
    };
  }
}
