import { readFileSync } from "node:fs";
import type { Planted } from "../../bench/surveys.js";
import type { Settings } from "../../web/model/options.js";
import { agreement, cut } from "../../web/queries/index.js";
import { jobOf, session } from "../support/session.js";
import { shuffledOrder } from "../trees/partitions.js";

export function sample(file: string): string {
  return readFileSync(new URL(`../../public/samples/${file}`, import.meta.url), "utf8");
}

export function rockJob(csv: string, settings: Settings = {}) {
  return jobOf(csv, { algorithm: "rock", ...settings });
}

export function rock(csv: string, settings: Settings = {}) {
  return cut(session, rockJob(csv, settings));
}

export function notice(
  { notices }: { notices: { code: string; message: string }[] },
  code: string,
) {
  return notices.find((each) => each.code === code)?.message;
}

/** The adjusted Rand index against the `class` column. */
export async function scoreOnClass(csv: string, settings: Settings = {}) {
  return (await agreement(session, rockJob(csv, settings), "class")).adjustedRand;
}

/** The adjusted Rand index against the planted groups, by counting pairs; strays are left out. */
export function scoreOnPlanted({ groups }: Planted, labels: Int32Array) {
  const rows = [...groups.keys()].filter((row) => groups[row] !== 0);
  const pairsSharing = (key: (row: number) => unknown) => {
    const seen = new Map();
    return rows.reduce((pairs, row) => {
      const earlier = seen.get(key(row)) ?? 0;
      seen.set(key(row), earlier + 1);
      return pairs + earlier;
    }, 0);
  };
  const label = (row: number) => labels[row] || -row - 1;
  const [planted, found] = [pairsSharing((row) => groups[row]), pairsSharing(label)];
  const chance = (planted * found) / pairsSharing(() => 0);
  const both = pairsSharing((row) => `${groups[row]} ${label(row)}`);
  return (both - chance) / ((planted + found) / 2 - chance);
}

/** The same table with its rows in another order and its columns reversed. No cell may be quoted. */
export function shuffled(csv: string, seed: number) {
  const [header, ...rows] = csv
    .trimEnd()
    .split("\n")
    .map((line) => line.split(",").reverse().join());
  const order = shuffledOrder(rows.length, seed);
  return { csv: `${[header, ...order.map((row) => rows[row])].join("\n")}\n`, order };
}
