import { range } from "d3";
import { describe, expect, test } from "vitest";
import { generate, toCsv } from "../../bench/shapes.js";
import { baskets, survey } from "../../bench/surveys.js";
import { agreement, cut, tree } from "../../web/queries/index.js";
import { session } from "../support/session.js";
import { renumbered } from "../trees/partitions.js";
import { notice, rock, rockJob, sample, scoreOnPlanted, shuffled } from "./support.js";

const usual = { rows: 600, columns: 16, answers: 4, groups: 4, loyalty: 0.7 };

test("votes, mushroom and zoo match their classes, with k and with nothing given", async () => {
  const unaided = [];
  for (const [file, k, floor] of [
    ["votes.csv", 2, 0.55],
    ["mushroom.csv", 2, 0.55],
    ["zoo.csv", 7, 0.85],
  ] as const) {
    const job = rockJob(sample(file));
    const withK = { ...job, settings: { ...job.settings, k } };
    expect((await agreement(session, withK, "class")).adjustedRand, file).toBeGreaterThan(floor);
    unaided.push((await agreement(session, job, "class")).adjustedRand);
  }
  expect(unaided.reduce((sum, x) => sum + x) / 3).toBeGreaterThan(0.5);
});

describe("with nothing given", () => {
  test.each([
    ["even groups", survey({ ...usual, seed: 2 })],
    ["many groups", survey({ ...usual, rows: 1500, columns: 24, groups: 14, seed: 3 })],
    ["uneven groups", survey({ ...usual, rows: 1200, groups: 5, skew: 1.3, seed: 4 })],
    ["many blanks", survey({ ...usual, columns: 24, blanks: 0.3, seed: 5 })],
    ["stray rows", survey({ ...usual, strays: 0.08, seed: 6 })],
    ["few rows", survey({ ...usual, rows: 50, groups: 3, seed: 7 })],
    ["faint groups", survey({ ...usual, rows: 900, columns: 90, loyalty: 0.25, seed: 8 })],
    ["baskets", baskets(1200, 4, 30, 9)],
  ])("it finds %s", async (_, planted) => {
    const result = await rock(planted.csv);
    expect(result.clusterCount).toBe(Math.max(...planted.groups));
    expect(scoreOnPlanted(planted, result.labels)).toBeGreaterThan(0.85);
    expect(notice(result, "chose-theta")).toContain(`${result.settings.theta}`);
    expect(notice(result, "chose-k")).toContain(`${result.clusterCount} clusters`);
  });

  test.each([
    [40, 8, 2, 0],
    [500, 10, 3, 0],
    [150, 80, 2, 0],
    [1000, 4, 2, 0],
    [800, 12, 9, 0],
    [600, 15, 4, 0.25],
  ])(
    "%i rows of %i independent columns are one cluster",
    async (rows, columns, answers, blanks) => {
      const { csv } = survey({ rows, columns, answers, blanks, groups: 1, loyalty: 0, seed: rows });
      for (const metric of ["jaccard", "gower"] as const) {
        const result = await rock(csv, { metric });
        expect(result.clusterCount, metric).toBe(1);
        expect(notice(result, "chose-k")).toMatch(/no clear groups/);
      }
    },
  );

  test("two rings of numbers are told apart, and even noise is left whole", async () => {
    const rings = range(300).map((i) => {
      const radius = i < 100 ? 1 : 3;
      return `${radius * Math.cos(i * 2.4)},${radius * Math.sin(i * 2.4)}`;
    });
    const result = await rock(`x,y\n${rings.join("\n")}\n`);
    expect(result.settings.metric).toBe("gower");
    expect([...result.labels]).toEqual(range(300).map((i) => (i < 100 ? 2 : 1)));
    expect((await rock(toCsv(generate("uniform", 600, 4)))).clusterCount).toBe(1);
  });

  test("numbers and categories count together", async () => {
    const planted = survey({ ...usual, columns: 3, groups: 3, loyalty: 0.5, seed: 11 });
    const { values } = generate("uniform", usual.rows, 3);
    const lines = planted.csv.trimEnd().split("\n");
    const numbers = (row: number) =>
      range(3).map((j) => planted.groups[row]! + values[3 * row + j]! / 2);
    const csv = lines.map((line, i) => `${line},${i === 0 ? "u,v,w" : numbers(i - 1)}`).join("\n");
    const result = await rock(csv, { columns: ["q1", "q2", "q3", "u", "v", "w"] });
    expect(result.settings.metric).toBe("gower");
    expect(scoreOnPlanted(planted, result.labels)).toBeGreaterThan(0.9);
  });
});

test("people who skipped most questions do not take the clusters", async () => {
  const planted = survey({ ...usual, loyalty: 0.45, columns: 24, seed: 16 });
  const skipped = (row: number) => row % 6 === 0;
  const [header, ...rows] = planted.csv.trimEnd().split("\n");
  const lines = rows.map((line, row) => (skipped(row) ? line.slice(0, 5) + ",".repeat(22) : line));
  const groups = planted.groups.map((group, row) => (skipped(row) ? 0 : group));
  const { labels } = await rock([header, ...lines].join("\n"), { k: 4 });
  expect(scoreOnPlanted({ ...planted, groups }, labels)).toBeGreaterThan(0.85);
});

test("stray rows use up the clusters only as published", async () => {
  const planted = survey({ ...usual, loyalty: 0.85, strays: 0.04, seed: 12 });
  const settings = { theta: 0.4, k: 4 };
  const published = await rock(planted.csv, { ...settings, published: true });
  expect(published.clusterCount).toBeGreaterThan(10);
  const plain = await rock(planted.csv, { ...settings, reassign: false });
  expect(plain.clusterCount).toBe(4);
  expect(scoreOnPlanted(planted, plain.labels)).toBeGreaterThan(0.97);
  expect(plain.sizes[0]).toBeGreaterThanOrEqual(planted.groups.filter((group) => !group).length);
  expect(notice(plain, "strays")).toMatch(/no neighbour in any cluster.*Lower theta/);
  expect(scoreOnPlanted(planted, (await rock(planted.csv, settings)).labels)).toBeGreaterThan(0.97);
});

test.each(["hamming", "gower", "jaccard"] as const)("%s can be the similarity", async (metric) => {
  const planted = survey({ ...usual, blanks: 0.05, seed: 13 });
  const result = await rock(planted.csv, { metric, k: 4 });
  expect(result.settings.metric).toBe(metric);
  expect(scoreOnPlanted(planted, result.labels)).toBeGreaterThan(0.95);
});

test.each([
  ["votes", sample("votes.csv"), {}],
  ["zoo", sample("zoo.csv"), { k: 7 }],
  ["a sampled survey", survey({ ...usual, rows: 1500, loyalty: 0.4 }).csv, { memory: 1, k: 6 }],
  ["a survey under gower", survey({ ...usual, loyalty: 0.4 }).csv, { metric: "gower", k: 5 }],
  ["a grid", toCsv(generate("grid", 36, 2)), { k: 3 }],
] as const)("%s: one answer in any order, and from the settings", async (_, csv, settings) => {
  const first = await rock(csv, settings);
  expect((await rock(csv, first.settings)).labels).toEqual(first.labels);
  for (const seed of [1, 2]) {
    const other = shuffled(csv, seed);
    expect([...(await rock(other.csv, settings)).labels]).toEqual(
      other.order.map((row) => first.labels[row]),
    );
  }
});

test("a sample's clusters reach every row, and its tree spans the sample", async () => {
  const planted = survey({ ...usual, rows: 20_000, loyalty: 0.8, seed: 14 });
  const job = rockJob(planted.csv, { memory: 2 });
  const result = await cut(session, job);
  expect(notice(result, "sampled")).toMatch(/20,000 rows.*sample of 893.*Raise memory/);
  expect(result.sizes[0]).toBe(0);
  expect(scoreOnPlanted(planted, result.labels)).toBeGreaterThan(0.99);
  const { source, target } = await tree(session, job);
  expect(new Set([...source, ...target]).size).toBe(source.length + 1);
  expect(source.length).toSatisfy((edges: number) => edges >= 892 && edges < 10_000);
  expect([...result.cut]).toEqual(
    [...source].map((row, i) => +(result.labels[row] !== result.labels[target[i]!])),
  );
});

test.each([{}, { theta: 0.3, published: true }])(
  "changing k replays the stored merges and gives what a fresh run does, with %o",
  async (settings) => {
    const { csv } = survey({ ...usual, seed: 15 });
    const job = rockJob(csv, settings);
    const stages = new Set<string>();
    const at = (k: number) => cut(session, { ...job, settings: { ...job.settings, k } });
    const task = session.task;
    session.task = { ...task, report: (stage) => void stages.add(stage) };
    await at(4);
    expect(stages).toContain("Counting links");
    stages.clear();
    const recuts = [await at(9), await at(2), await at(20)];
    session.task = task;
    expect(stages).not.toContain("Counting links");
    expect(recuts.map((recut) => recut.clusterCount)).toEqual([9, 2, 20]);
    const fresh = await rock(csv, { ...settings, k: 2 });
    expect(renumbered(recuts[1]!.labels)).toEqual(renumbered(fresh.labels));
  },
);
