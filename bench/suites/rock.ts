// ROCK against R's cba, at a million rows, and on labelled categorical sets.
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { ClusterOptions, ClusterResult, Table } from "../../web/library/types.js";
import { formatCount } from "../../web/model/format.js";
import type { Clustering } from "../cluster-once.js";
import { library } from "../library.js";
import { against, bestOf, formatSeconds, runPeer, type Timed } from "../measure.js";
import type { BenchOptions, Figure } from "../suite.js";
import { survey } from "../surveys.js";

type Figures = AsyncIterable<Figure | string>;

function pathOf(relative: string): string {
  return fileURLToPath(new URL(relative, import.meta.url));
}

const samples: string = pathOf("../../public/samples");
const mushroomFile: string = join(samples, "mushroom.csv");

function time(table: Table, options: ClusterOptions): Promise<Timed<ClusterResult>> {
  return bestOf(() => library.cluster(table, { threads: 1, ...options }), 8, 4);
}

function* againstCba(published: Timed<ClusterResult>, usual: number): Iterable<Figure | string> {
  if (spawnSync("Rscript", ["-e", "library(cba)"]).status !== 0) {
    yield "ROCK against cba, which needs Rscript and the package cba";
    return;
  }
  const cba = runPeer<{ seconds: number; sizes: number[] }>("Rscript", "rock.R", [
    mushroomFile,
    "0.8",
    "20",
  ]);
  if (cba.sizes.join() !== published.value.sizes.slice(1).join()) {
    throw new Error(`cba's clusters of mushroom, ${cba.sizes.join()}, are not ours.`);
  }
  for (const [name, seconds, atLeast] of [
    ["rock, mushroom at theta 0.8, times as fast as cba", published.seconds, 100],
    ["rock, mushroom by default, times as fast as cba at 0.8", usual, 5],
  ] as const) {
    yield { name, value: cba.seconds / seconds, detail: against(seconds, cba.seconds), atLeast };
  }
}

function* atScale({ size, scratch }: BenchOptions, usual: number): Iterable<Figure> {
  const rows = Math.round(1_000_000 * size);
  const file = join(scratch, "survey.csv");
  writeFileSync(file, survey({ rows, columns: 20, answers: 5, groups: 8, loyalty: 0.6 }).csv);
  const options = JSON.stringify({ algorithm: "rock", threads: 1 });
  const args = [...process.execArgv, pathOf("../cluster-once.ts"), file, options];
  const run: Clustering = JSON.parse(execFileSync(process.execPath, args, { encoding: "utf8" }));
  const name = `rock, ${formatCount(rows)} x 20 categories`;
  yield {
    name: `${name}, time over default mushroom's`,
    value: run.seconds / usual,
    detail: `${against(run.seconds, usual)}; ${run.clusterCount} of 8 groups`,
    atMost: 20,
  };
  yield {
    name: `${name}, peak GB`,
    value: run.peakBytes / 1e9,
    detail: "beyond the idle process, reading included",
    atMost: 1,
  };
}

async function* speed(options: BenchOptions): Figures {
  const mushroom = await library.readTable(readFileSync(mushroomFile));
  const published = await time(mushroom, { theta: 0.8, k: 20, published: true });
  const usual = await time(mushroom, {});
  yield* againstCba(published, usual.seconds);

  for (const [how, settings] of [
    ["by default", {}],
    ["at theta 0.3", { theta: 0.3, k: 20, published: true }],
    ["at theta 0.8", { theta: 0.8, k: 20, published: true }],
  ] as const) {
    const one = await time(mushroom, settings);
    const two = await time(mushroom, { ...settings, threads: 2 });
    yield {
      name: `rock, mushroom ${how}, two threads against one`,
      value: one.seconds / two.seconds,
      detail: against(two.seconds, one.seconds),
      atLeast: 1.7,
    };
  }
  const fit = await library.fit(mushroom, { threads: 1 });
  let k = 2;
  const recut = await bestOf(() => fit.cut({ k: ++k }), 5);
  fit.close();
  yield {
    name: "rock, mushroom by default, times as fast for another k",
    value: usual.seconds / recut.seconds,
    detail: formatSeconds(recut.seconds),
  };
  yield* atScale(options, usual.seconds);
}

async function* quality({ data }: BenchOptions): Figures {
  const sets = [
    ["votes", samples, 2, 0.55],
    ["mushroom", samples, 2, 0.55],
    ["zoo", samples, 7, 0.85],
    ["soybean", data ?? "", 19, 0.42],
  ] as const;
  const unaided: number[] = [];
  for (const [name, folder, k, atLeast] of sets) {
    const file = join(folder, `${name}.csv`);
    if (!existsSync(file)) {
      yield `ROCK on ${name} and its mean over four sets, which need --data`;
      return;
    }
    const fit = await library.fit(await library.readTable(readFileSync(file)), {
      algorithm: "rock",
    });
    const given = await fit.agreement("class", { k });
    unaided.push((await fit.agreement("class")).adjustedRand);
    fit.close();
    yield {
      name: `rock, ${name} with k ${k}, adjusted Rand index`,
      value: given.adjustedRand,
      detail: `${unaided.at(-1)!.toFixed(3)} with nothing given (k ${fit.result.clusterCount})`,
      atLeast,
    };
  }
  const mean = unaided.reduce((sum, x): number => sum + x) / unaided.length;
  yield {
    name: "rock with nothing given, mean adjusted Rand index",
    value: mean,
    detail: "",
    atLeast: 0.45,
  };
}

async function* alleles({ data }: BenchOptions): Figures {
  const file = join(data ?? "", "listeria-alleles.tsv");
  if (!existsSync(file)) {
    yield "the listeria groups, which need --data";
    return;
  }
  const fit = await library.fit(await library.readTable(readFileSync(file)));
  for (const [threshold, groups] of [
    [4, 558],
    [7, 485],
    [15, 346],
  ] as const) {
    const { clusterCount: value } = await fit.cut({ threshold });
    const name = `listeria, groups at ${threshold} differences`;
    yield {
      name,
      value,
      detail: "",
      ...(value < groups ? { atLeast: groups } : { atMost: groups }),
    };
  }
  fit.close();
}

export default async function* rock(options: BenchOptions): Figures {
  if (options.only.test("rock adjusted Rand index")) yield* quality(options);
  if (options.only.test("listeria groups")) yield* alleles(options);
  if (options.only.test("rock mushroom cba time peak")) yield* speed(options);
}
