// The tables are those of Guha, Rastogi and Shim (1999). The partitions in the fixture come from
// rockCluster of R's cba 0.2-23, and each was the same over 30 orders of the rows.
import { csvParse, rollups } from "d3";
import { expect, test } from "vitest";
import { survey } from "../../bench/surveys.js";
import partitions from "../fixtures/rock-partitions.json" with { type: "json" };
import { renumbered } from "../trees/partitions.js";
import { notice, rock, sample, shuffled } from "./support.js";

/** For each cluster, its rows of each of two classes. */
function crossed(csv: string, labels: Int32Array, first: string) {
  const rows = csvParse(csv);
  return rollups(
    rows,
    (members) => {
      const count = members.filter((row) => row.class === first).length;
      return [count, members.length - count];
    },
    (_, row) => labels[row]!,
  )
    .sort(([a], [b]) => a - b)
    .map(([, counts]) => counts);
}

test("mushroom at theta 0.8 gives the 21 clusters of the paper's Table 3", async () => {
  const csv = sample("mushroom.csv");
  const result = await rock(csv, { theta: 0.8, k: 20, published: true });
  const table = crossed(csv, result.labels, "edible");
  expect(table.filter(([, poisonous]) => poisonous === 0).map(([edible]) => edible)).toEqual([
    1728, 768, 704, 288, 192, 192, 96, 96, 48, 48, 16,
  ]);
  expect(table.filter(([edible]) => edible === 0).map(([, poisonous]) => poisonous)).toEqual([
    1728, 1296, 288, 256, 192, 36, 32, 8, 8,
  ]);
  expect(table.filter((counts) => !counts.includes(0))).toEqual([[32, 72]]);
  expect(notice(result, "links-ran-out")).toMatch(/21 clusters.*Lower theta or raise k/);
  expect(notice(result, "sampled")).toBeUndefined();
});

test("votes at theta 0.73 gives the two parties of the paper's Table 2", async () => {
  const csv = sample("votes.csv");
  const result = await rock(csv, { theta: 0.73, k: 2, published: true });
  const { labels, sizes } = result;
  expect(crossed(csv, labels, "republican").slice(0, 2)).toEqual([
    [5, 201],
    [144, 22],
  ]);
  expect([...sizes]).toEqual([0, 206, 166, 3, ...Array(60).fill(1)]);
  expect(notice(result, "missing-rows")).toBeUndefined();
});

test.each(partitions)(
  "$file at theta $theta, k $k is cba's partition in any order",
  async (known) => {
    const settings = { theta: known.theta, k: known.k, published: true };
    const { labels } = await rock(sample(known.file), settings);
    expect(renumbered(labels)).toEqual(renumbered(known.labels));
    for (const seed of [1, 2, 3]) {
      const { csv, order } = shuffled(sample(known.file), seed);
      expect(renumbered((await rock(csv, settings)).labels)).toEqual(
        renumbered(order.map((row) => known.labels[row])),
      );
    }
  },
);

test("f can be given, and its default is the paper's", async () => {
  const zoo = sample("zoo.csv");
  const settings = { theta: 0.6, k: 7, published: true };
  const usual = await rock(zoo, settings);
  expect(usual.facts.f).toBeCloseTo(0.25, 12);
  expect((await rock(zoo, { ...settings, f: 0.25 })).labels).toEqual(usual.labels);
  expect((await rock(zoo, { ...settings, f: 0.01 })).sizes).not.toEqual(usual.sizes);
});

test("past the memory budget a sample is merged and the rest follow their neighbours", async () => {
  const planted = survey({ rows: 3000, columns: 12, answers: 6, groups: 3, loyalty: 0.97 });
  const result = await rock(planted.csv, { theta: 0.4, k: 3, published: true, memory: 1 });
  expect(notice(result, "sampled")).toMatch(/3,000 rows would not fit in 1 MB.*sample of 632/);
  expect(renumbered(result.labels)).toEqual(renumbered(planted.groups));
});
