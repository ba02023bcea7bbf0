import { expect, test } from "vitest";
import { generate } from "../../bench/shapes.js";
import { cut } from "../../web/queries/clustering.js";
import { agreement, quality, scores } from "../../web/queries/scores.js";
import { jobOf, session } from "../support/session.js";
import { matrixOf, rowsOf } from "./partitions.js";

const table = `id,y,x,kind,size
100000000000000001,0,0,red,1.5
100000000000000002,4,2,red,1.5
100000000000000003,20,30,blue,0
100000000000000004,22,30,,0
100000000000000005,,1,blue,7
`;
const settings = { algorithm: "mst", k: 2, columns: ["x", "y"], scale: "zscore" };

test("centres and deviations are in the data's own units and order", async () => {
  const { columns, clusters } = await scores(session, jobOf(table, settings));
  expect(columns).toEqual(["y", "x"]);
  expect(clusters.map(({ label }) => label)).toEqual([1, 2]);
  expect(clusters.sort((a, b) => a.centre[0] - b.centre[0])).toMatchObject([
    { size: 2, centre: [2, 1], deviation: [2, 1] },
    { size: 2, centre: [21, 30], deviation: [1, 0] },
  ]);
});

test("a centre lies on the date line when its rows lie on both sides", async () => {
  const job = jobOf("lat,lon\n10,179\n10,-178\n", { algorithm: "mst", k: 1 });
  const { clusters, silhouette, dbcv } = await scores(session, job);
  expect(clusters[0].centre).toEqual([10, -179.5]);
  expect(clusters[0].deviation).toEqual([0, 1.5]);
  expect([silhouette, dbcv]).toEqual([null, null]);
});

test.each([
  // Of six pairs, one is together in both and one more in the column: (1 - 1/3) / (3/2 - 1/3).
  ["kind", 4 / 7, 4],
  ["size", 1, 5],
  ["id", 0, 5],
  [Int32Array.of(0, 0, -1, -1, 3), 1, 5],
])("agreement with %s", async (reference, index, rows) => {
  expect(await agreement(session, jobOf(table, settings), reference)).toEqual({
    adjustedRand: expect.closeTo(index, 12),
    rows,
  });
});

test("agreement with a column that is not there names those that are", async () => {
  await expect(agreement(session, jobOf(table, settings), "colour")).rejects.toThrow('"kind"');
});

test("a large table's scores come from a sample, say so, and do not depend on row order", async () => {
  const rows = rowsOf(generate("blobs", 9000, 5));
  const job = jobOf(matrixOf(rows), { algorithm: "genie", k: 20 });
  const { labels, sizes } = await cut(session, job);
  const sampled = await quality(session, job);
  expect(sampled.notices.map(({ code }) => code)).toEqual(["silhouette-sampled", "dbcv-sampled"]);

  let total = 0;
  for (let row = 0; row < rows.length; row += 9) {
    const sums = new Float64Array(sizes.length);
    for (const [other, values] of rows.entries()) {
      sums[labels[other]] += Math.sqrt(
        values.reduce((sum, x, j) => sum + (x - rows[row][j]) ** 2, 0),
      );
    }
    const within = sums[labels[row]] / (sizes[labels[row]] - 1);
    const nearest = Math.min(
      ...sums.map((sum, label) => (label && label !== labels[row] ? sum / sizes[label] : Infinity)),
    );
    total += (nearest - within) / Math.max(nearest, within);
  }
  expect(Math.abs(sampled.silhouette - total / 1000)).toBeLessThan(0.015);
  expect(await quality(session, jobOf(matrixOf(rows.reverse()), job.settings))).toEqual(sampled);
});
