import { csvParse, range } from "d3";
import { expect, test } from "vitest";
import { survey } from "../../bench/surveys.js";
import { curves, cut, trace } from "../../web/queries/index.js";
import { session } from "../support/session.js";
import { renumbered } from "../trees/partitions.js";
import { rock, rockJob, sample } from "./support.js";

const zoo = sample("zoo.csv");
const animals = csvParse(zoo).map(({ animal: _name, class: _class, ...traits }) =>
  Object.values(traits),
);

/** Every pair of animals at least `percent` alike, as "a b" with a < b. */
function neighbourPairs(percent: number) {
  return animals.flatMap((row, a) =>
    range(a + 1, animals.length)
      .filter((b) => {
        const common = row.filter((value, column) => value === animals[b]![column]).length;
        return 100 * common >= percent * (2 * row.length - common);
      })
      .map((b) => `${a} ${b}`),
  );
}

function components(pairs: number[][]) {
  let groups = range(1, animals.length + 1);
  for (const [a, b] of pairs) {
    const [from, to] = [groups[a!], groups[b!]!];
    groups = groups.map((group) => (group === from ? to : group));
  }
  return renumbered(groups);
}

test("the trace shows the neighbour graph, then the merges that each k would stop at", async () => {
  const settings = { theta: 0.6, k: 7, published: true };
  const { links, captions, edgeShown, rowColoured } = await trace(session, rockJob(zoo, settings));
  const shownAt = (time: number) =>
    [...links.source.keys()]
      .filter((i) => links.shown[i]! <= time && time < links.hidden[i]!)
      .map((i) => [links.source[i]!, links.target[i]!].sort((a, b) => a - b));
  expect(
    shownAt(1)
      .map((pair) => pair.join(" "))
      .sort(),
  ).toEqual(neighbourPairs(60).sort());
  expect(captions[1]).toMatch(/at least 0.6 alike are neighbours/);

  const mergeSteps = [...captions.entries()].filter(([, words]) => /goodness/.test(words));
  expect(mergeSteps.length).toBe(8);
  for (const [step, words] of mergeSteps) {
    const k = animals.length - shownAt(step).length;
    expect(words).toContain(`${k} clusters are left`);
    expect(components(shownAt(step))).toEqual(
      renumbered((await rock(zoo, { ...settings, k })).labels),
    );
  }
  const lastMerge = mergeSteps.at(-1)![0];
  expect(shownAt(lastMerge).length).toBe(animals.length - 7);
  expect(Math.max(...rowColoured)).toBeLessThanOrEqual(lastMerge);
  expect(new Set(edgeShown)).toEqual(new Set([lastMerge + 1]));
});

test("a sampled default ends with every row coloured and its cut edges marked", async () => {
  const { csv } = survey({ rows: 3000, columns: 12, answers: 4, groups: 3, loyalty: 0.7 });
  const job = rockJob(csv, { memory: 2 });
  const result = await cut(session, job);
  const { captions, edgeCut, rowColoured, links } = await trace(session, job);
  expect(captions[1]).toMatch(/are drawn/);
  expect(links.source.length).toBeLessThan(7000);
  expect(captions.join(" ")).toMatch(/Merging stops.*rows go to the cluster that fits best/);
  expect(Math.max(...rowColoured)).toBeLessThan(captions.length);
  expect([...edgeCut].map((time) => +Number.isFinite(time))).toEqual([...result.cut]);
});

test("the curves give the neighbours and the clusters at each theta", async () => {
  const [neighbours, clusters, strays] = await curves(session, rockJob(zoo));
  expect([neighbours!.parameter, clusters!.title]).toEqual([
    "theta",
    "Clusters when links run out",
  ]);
  for (const percent of [30, 60, 75, 85, 95]) {
    const theta = percent / 100;
    const at = neighbours!.x.indexOf(theta);
    expect(neighbours!.y[at]).toBeCloseTo((2 * neighbourPairs(percent).length) / animals.length, 9);
    const sizes = (await rock(zoo, { theta, k: 1, published: true })).sizes.slice(1);
    expect(clusters!.y[at]).toBe(sizes.filter((size) => size > 1).length);
    expect(strays!.y[at]).toBe(sizes.filter((size) => size === 1).length);
  }
});
