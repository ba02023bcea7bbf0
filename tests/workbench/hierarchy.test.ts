import { expect, test } from "vitest";
import { cut, tree } from "../../web/queries/clustering.js";
import { dendrogram, qualityCurve } from "../../web/queries/hierarchy.js";
import { jobOf, session } from "../support/session.js";
import { type Plant, plants, plantsCsv } from "./tables.js";

const rows = plants([40, 30, 20, 10]);

function silhouette(labels: Int32Array): number {
  const meanTo = (from: Plant, label: number) => {
    const others = rows.filter((row, i) => row !== from && labels[i] === label);
    return (
      others.reduce((sum, { x, y }) => sum + Math.hypot(x - from.x, y - from.y), 0) / others.length
    );
  };
  const scores = rows.map((row, i) => {
    const own = meanTo(row, labels[i]!);
    const rivals = [...new Set(labels)].filter((label) => label !== labels[i]);
    const nearest = Math.min(...rivals.map((label) => meanTo(row, label)));
    return Number.isNaN(own) ? 0 : (nearest - own) / Math.max(nearest, own);
  });
  return scores.reduce((sum, score) => sum + score) / rows.length;
}

test.each(["mst", "genie"])(
  "the quality curve of %s is the silhouette of each k",
  async (algorithm) => {
    const job = jobOf(plantsCsv(rows), { algorithm: "hdbscan", scale: "none" });
    const before = await cut(session, job);
    let curve = await qualityCurve(session, job, { algorithm }, 7);
    while (!curve.isComplete) curve = await qualityCurve(session, job, { algorithm }, 7);
    expect((await cut(session, job)).labels).toEqual(before.labels);
    expect(curve.points.map(({ k }) => k)).toEqual([2, 3, 4, 5, 6, 7]);
    for (const { k, score } of curve.points) {
      const { labels } = await cut(session, { ...job, settings: { algorithm, k, scale: "none" } });
      expect(score).toBeCloseTo(silhouette(labels), 6);
    }
  },
);

test.each(["mst", "hdbscan"])(
  "a dendrogram's splits name edges of the %s tree",
  async (algorithm) => {
    const job = jobOf(plantsCsv([...rows, ...rows.slice(0, 25)]), { algorithm });
    const { weight, target } = await tree(session, job);
    const { branches, isCondensed } = await dendrogram(session, job, 30);
    const splits = branches.filter(({ edge }) => edge >= 0);
    expect([isCondensed, splits.length, branches[0]!.size]).toEqual([true, 29, 125]);
    expect(new Set(splits.map(({ edge }) => edge)).size).toBe(29);
    for (const { edge, height } of splits)
      expect([weight[edge], target[edge]! < rows.length]).toEqual([height, true]);
    expect((await dendrogram(session, job, 100)).isCondensed).toBe(false);
  },
);
