import { range } from "d3";
import { expect, test } from "vitest";
import { notice, rock, sample } from "./support.js";

const zoo = sample("zoo.csv");
const all = { columns: ["a", "b", "c"] };
const table = (...rows: string[]) => `a,b,c\n${rows.join("\n")}\n`;
const refusal = (code: string, words: RegExp) => ({ code, message: expect.stringMatching(words) });

test.each([-0.1, 1.5, Number.NaN])("theta %d is refused", async (theta) => {
  await expect(rock(zoo, { theta })).rejects.toMatchObject(
    refusal("invalid-option", /theta must be a number from 0 to 1/),
  );
});

test("theta 1 says to lower it, unless f is given", async () => {
  await expect(rock(zoo, { theta: 1 })).rejects.toMatchObject(refusal("theta-one", /below 1/));
  const copies = table(...Array(3).fill("x,x,x"), ...Array(4).fill("x,x,y"));
  const { labels } = await rock(copies, { ...all, theta: 1, f: 0.5, k: 2, published: true });
  expect([...labels]).toEqual([2, 2, 2, 1, 1, 1, 1]);
});

test("where no row has a neighbour, the theta that is advised works", async () => {
  const csv = table("x,u,p", "x,u,q", "x,v,r", "y,w,s", "y,t,s");
  for (const published of [false, true]) {
    await expect(rock(csv, { ...all, theta: 0.9, published })).rejects.toMatchObject(
      refusal("no-neighbours", /at theta 0.9\. Lower theta to 0.5 or less/),
    );
  }
  expect((await rock(csv, { ...all, theta: 0.5 })).facts.neighbours).toBe(4 / 5);
});

test("rows that share only their blanks are not neighbours", async () => {
  await expect(
    rock(table("x,,", "y,,", ",u,", ",,v"), { ...all, metric: "jaccard" }),
  ).rejects.toMatchObject(
    refusal("no-neighbours", /no two rows have anything in common\. Choose columns/),
  );
});

test("links that run out leave more than k clusters, and say what to change", async () => {
  const csv = table(
    ...["x", "y", "z"].flatMap((own) => range(8).map((i) => `${own},${own},${own}${i % 2}`)),
  );
  const given = await rock(csv, { theta: 0.4, k: 2 });
  expect([...given.sizes]).toEqual([0, 8, 8, 8]);
  expect(notice(given, "links-ran-out")).toMatch(/3 clusters.*Lower theta or raise k/);
  expect(notice(await rock(csv, { k: 2 }), "links-ran-out")).toMatch(/3 clusters.*Raise k/);
  const unaided = await rock(csv);
  expect(unaided.clusterCount).toBe(3);
  expect(notice(unaided, "links-ran-out")).toBeUndefined();
});

test("k beyond the rows, or beyond the sample, names the limit", async () => {
  await expect(rock(zoo, { k: 60 })).rejects.toMatchObject(
    refusal("too-many-clusters", /only 59 distinct rows/),
  );
  expect((await rock(zoo, { k: 59 })).clusterCount).toBe(59);
  await expect(rock(zoo, { k: 102, published: true })).rejects.toMatchObject(
    refusal("k-past-rows", /from 1 to 101/),
  );
  await expect(rock(sample("mushroom.csv"), { k: 700, memory: 1 })).rejects.toMatchObject(
    refusal("k-past-sample", /632 clusters\. Lower k or raise memory/),
  );
});

test("published does not reassign", async () => {
  await expect(rock(zoo, { published: true, reassign: true })).rejects.toMatchObject(
    refusal("published-reassign", /Turn off/),
  );
});

test("a row without answers has label 0, and one row or its copies are one cluster", async () => {
  const votes = sample("votes.csv");
  const blank = votes.split("\n").findIndex((line) => line.startsWith(",".repeat(16))) - 1;
  const result = await rock(votes, { k: 2 });
  expect(result.labels[blank]).toBe(0);
  expect(notice(result, "missing-rows")).toMatch(/label 0/);
  for (const count of [1, 2, 9]) {
    const { labels } = await rock(table(...Array(count).fill("x,y,z")), all);
    expect([...labels]).toEqual(Array(count).fill(1));
  }
});
