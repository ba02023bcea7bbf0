import { readFileSync } from "node:fs";
import { randomLcg, randomNormal, range } from "d3";
import { expect, test } from "vitest";
import { curves, cut, trace, tree } from "../../web/queries/clustering.js";
import { jobOf, session } from "../support/session.js";
import { matrixOf } from "../trees/partitions.js";

/** Two pairs of blobs, the pairs far apart. Row i is in blob i % 4. */
function pairs() {
  const normal = randomNormal.source(randomLcg(1))();
  return matrixOf(range(400).map((i) => [[0, 7, 60, 67][i % 4] + normal(), normal()]));
}

const line = matrixOf([0, 1, 2, 3, 10, 11, 12, 20].map((x) => [x]));
const run = (data, settings = {}) => cut(session, jobOf(data, settings));
const sample = (name) => readFileSync(`public/samples/${name}.csv`, "utf8");

test("the scales agree on plain blobs, and the settings give the result again", async () => {
  const result = await run(pairs());
  expect([...result.sizes]).toEqual([0, 100, 100, 100, 100]);
  expect(result.facts.agreement).toBeGreaterThan(0.95);
  expect(result.settings).toMatchObject({ algorithm: "hybrid", detail: 0 });
  expect((await run(pairs(), result.settings)).labels).toEqual(result.labels);
});

test("the coarser runner-up joins the near blobs, and says how many clusters it has", async () => {
  const [coarser] = (await run(pairs())).alternatives;
  expect(coarser.description).toBe("2 clusters (coarser)");
  const result = await run(pairs(), coarser.parameters);
  expect([...result.sizes]).toEqual([0, 200, 200]);
  expect(result.labels[0]).toBe(result.labels[1]);
  expect(result.alternatives.at(-1)).toEqual({
    description: "4 clusters (finer)",
    parameters: { detail: 0 },
  });
});

test("a detail past the last runner-up is brought back, with a notice", async () => {
  const result = await run(pairs(), { detail: -5 });
  expect(result.clusterCount).toBe(1);
  expect(result.settings.detail).toBe(-2);
  expect(result.notices.map(({ code }) => code)).toContain("no-runner-up");
});

test("noise is one cluster, and a notice says why", async () => {
  const result = await run(sample("noise"));
  expect(result.clusterCount).toBe(1);
  expect(result.notices.map(({ code }) => code)).toContain("no-structure");
});

test("the three species of penguin are found", async () => {
  const { sizes } = await run(sample("penguins"));
  expect(sizes.length).toBe(4);
  for (const [i, size] of [151, 123, 68].entries())
    expect(Math.abs(sizes[i + 1] - size)).toBeLessThan(10);
});

test("parameters out of range or of the other form are named", async () => {
  await expect(run(line, { radiusFactor: 0.5 })).rejects.toThrow(/from 1 to 10/);
  await expect(run(line, { published: true, detail: 1 })).rejects.toThrow(/detail does not apply/);
  await expect(run(line, { published: false, prune: "lists" })).rejects.toMatchObject({
    code: "invalid-option",
  });
});

test("sparse spheres fade before the dense ones, whose rows take colour first", async () => {
  const job = jobOf(pairs(), {});
  const { spheres, rowColoured, edgeShown, edgeCut, centresShown, captions } = await trace(
    session,
    job,
  );
  const faded = Math.min(...spheres.hidden);
  const radii = (isFaded) =>
    [...spheres.radius].filter((_, i) => (spheres.hidden[i] === faded) === isFaded).sort();
  const median = (values) => values[values.length >> 1];
  expect(median(radii(true))).toBeGreaterThan(1.3 * median(radii(false)));
  for (const [i, row] of spheres.row.entries())
    expect(rowColoured[row] > faded + 1).toBe(spheres.hidden[i] === faded);
  expect(edgeShown.every(Number.isFinite)).toBe(true);
  expect([...edgeCut].map((time) => +Number.isFinite(time))).toEqual([
    ...(await cut(session, job)).cut,
  ]);
  expect(centresShown).toBe(captions.length - 1);
});

test("the published trace has the article's spheres, and drops the long link", async () => {
  const job = jobOf(line, { published: true, radiusFactor: 1.5 });
  const { spheres, links } = await trace(session, job);
  for (const [i, row] of spheres.row.entries())
    expect(spheres.radius[i]).toBe(row === 7 ? 12 : 1.5);
  const dropped = range(links.source.length).filter((i) => Number.isFinite(links.hidden[i]));
  expect(dropped.map((i) => [links.source[i], links.target[i]])).toEqual([
    [7, 6],
    [7, 5],
    [7, 4],
  ]);
  expect((await tree(session, job)).weight.at(-1)).toBe(8);
  const [, counts] = await curves(session, job);
  expect([...counts.x]).toEqual([1.5, 1.75, 2, 2.25, 2.5, 2.75, 3]);
});
