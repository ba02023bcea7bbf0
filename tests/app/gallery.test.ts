// The gallery says where each algorithm wins or fails. These hold it to that.
import { readFileSync } from "node:fs";
import { group, rollup, sum } from "d3";
import { expect, test } from "vitest";
import { lessons } from "../../web/app/gallery/lessons.js";
import { sampleNamed, samples } from "../../web/app/samples.js";
import { cut } from "../../web/queries/index.js";
import { jobOf, session } from "../support/session.js";
import { columnOf } from "../support/tables.js";

/** By counting pairs. Rows that belong to no shape are left out. */
function adjustedRand(labels, known) {
  const rows = [...known.keys()].filter((row) => !/^(outlier|bridge|static)$/.test(known[row]));
  const pairs = (keyOf) => sum(group(rows, keyOf).values(), ({ length: n }) => (n * (n - 1)) / 2);
  const [found, wanted] = [pairs((row) => labels[row]), pairs((row) => known[row])];
  const chance = (found * wanted) / pairs(() => 0);
  const both = pairs((row) => `${labels[row]} ${known[row]}`);
  return (both - chance) / ((found + wanted) / 2 - chance);
}

/** True for a win, false for a clear failure, and undefined between the two. */
function matches(column, least) {
  return ({ labels }, csv) => {
    const score = adjustedRand(labels, columnOf(csv, column));
    return score >= least || (score < least - 0.15 ? false : undefined);
  };
}

const judges = {
  noise: ({ clusterCount }) => clusterCount === 1,
  penguins: matches("Species", 0.85),
  iris: matches("species", 0.8),
  digits: matches("digit", 0.7),
  airports: ({ clusterCount }) => clusterCount === 13,
  earthquakes: ({ clusterCount, sizes }) => clusterCount > 5 && sizes[0] > 0,
  votes: matches("class", 0.5),
  zoo: matches("class", 0.8),
  mushroom: ({ labels }, csv) => {
    const classes = columnOf(csv, "class");
    const kinds = rollup(
      classes,
      (some) => new Set(some).size,
      (_, row) => labels[row],
    );
    return kinds.size === 21 && [...kinds.values()].filter((count) => count > 1).length === 1;
  },
};

const all = Object.values(lessons).flat();

test("every sample is in the gallery", () => {
  expect(all.map(({ sample }) => sample)).toEqual(samples.map(({ name }) => name));
});

test.each(all)("the verdicts on $sample are true", async ({ sample, trials }) => {
  const csv = readFileSync(`public/samples/${sample}.csv`, "utf8");
  const job = jobOf(csv);
  const judge = judges[sample] ?? matches("shape", 0.95);
  for (const { label, wins, settings } of trials) {
    const result = await cut(session, {
      ...job,
      settings: { ...sampleNamed(sample).settings, ...settings },
    });
    expect(judge(result, csv), label).toBe(wins);
  }
});
