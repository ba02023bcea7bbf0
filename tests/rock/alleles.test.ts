import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { randomLcg, range } from "d3";
import { expect, test } from "vitest";
import { cut } from "../../web/queries/index.js";
import { jobOf, session } from "../support/session.js";
import { renumbered } from "../trees/partitions.js";
import { scoreOnClass } from "./support.js";

/** Isolates that each descend from an earlier one by a few new alleles; 0 is a missing call. */
function outbreak(isolates: number, loci: number) {
  const uniform = randomLcg(3);
  const latest = Array(loci).fill(1);
  const profiles = [[...latest]];
  while (profiles.length < isolates) {
    const rate = uniform() ** 3 * 0.3;
    const parent = profiles[Math.floor(uniform() * profiles.length)]!;
    profiles.push(parent.map((allele, locus) => (uniform() < rate ? ++latest[locus] : allele)));
  }
  return profiles.map((profile) => profile.map((allele) => (uniform() < 0.02 ? 0 : allele)));
}

test("allele profiles group by their differences where both have a call", async () => {
  const profiles = outbreak(120, 300);
  const lines = profiles.map((profile, i) => [`isolate_${i}`, ...profile].join("\t"));
  const header = ["FILE", ...range(300).map((locus) => `lmo${locus}`)].join("\t");
  const job = jobOf([header, ...lines].join("\n"));
  for (const threshold of [4, 7, 15]) {
    let groups = range(1, profiles.length + 1);
    for (const [a, first] of profiles.entries()) {
      for (const [b, second] of profiles.slice(0, a).entries()) {
        const differences = first.filter((x, locus) => x && second[locus] && x !== second[locus]);
        const [from, to] = [groups[a], groups[b]!];
        if (differences.length <= threshold) groups = groups.map((g) => (g === from ? to : g));
      }
    }
    const result = await cut(session, { ...job, settings: { threshold } });
    expect(result.settings).toMatchObject({ algorithm: "mst", metric: "hamming" });
    expect(renumbered(result.labels)).toEqual(renumbered(groups));
  }
});

// These sets are not ours to ship. COPPICE_DATA names a folder that holds them.
const pathOf = (file: string) => join(process.env.COPPICE_DATA ?? "", file);
const listeria = pathOf("listeria-alleles.tsv");
const soybean = pathOf("soybean.csv");

test.runIf(existsSync(listeria))("ReporTree's listeria has 558, 485 and 346 groups", async () => {
  const job = jobOf(readFileSync(listeria, "utf8"));
  const counts = [];
  for (const threshold of [4, 7, 15]) {
    counts.push((await cut(session, { ...job, settings: { threshold } })).clusterCount);
  }
  expect(counts).toEqual([558, 485, 346]);
});

test.runIf(existsSync(soybean))("ROCK matches the soybean diseases", async () => {
  const csv = readFileSync(soybean, "utf8");
  expect(await scoreOnClass(csv, { k: 19 })).toBeGreaterThan(0.42);
  expect(await scoreOnClass(csv)).toBeGreaterThan(0.42);
});
