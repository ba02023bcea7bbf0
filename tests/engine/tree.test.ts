import { readFileSync } from "node:fs";
import { randomLcg, range, shuffler } from "d3";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { generate, type ShapeName, shapes } from "../../bench/shapes.js";
import createSingle from "../../web/engine/generated/single.js";
import type { Settings } from "../../web/model/options.js";
import { cut, tree } from "../../web/queries/clustering.js";
import { Session } from "../../web/session/session.js";
import { jobOf, session } from "../support/session.js";
import { distances, primWeights } from "./distances.js";

function rowsOf(shape: ShapeName, rows: number, columns: number, seed: number) {
  const { values } = generate(shape, rows, columns, seed);
  return range(rows).map((i) => [...values.subarray(i * columns, (i + 1) * columns)]);
}

function mstJob(rows: number[][], settings: Settings = {}) {
  const matrix = { values: Float64Array.from(rows.flat()), dimensions: rows[0].length };
  return jobOf(matrix, { algorithm: "mst", ...settings });
}

async function expectPrimsTree(rows: number[][], metric: string, given = rows, slack = 0) {
  const distance = distances[metric](rows);
  const job = mstJob(given, { metric: given === rows ? metric : "precomputed" } as Settings);
  const { source, target, weight } = await tree(session, job);
  const expected = primWeights(rows, distance);
  const isClose = (a: number, b: number) => Math.abs(a - b) <= 1e-11 * b + slack;
  expect(weight.length).toBe(expected.length);
  expect(weight.findIndex((x, i) => !isClose(x, expected[i]))).toBe(-1);
  expect(weight.findIndex((x, i) => !isClose(x, distance(rows[source[i]], rows[target[i]])))).toBe(
    -1,
  );
  let component = range(rows.length);
  source.forEach((from, i) => {
    const [kept, joined] = [component[from], component[target[i]]];
    component = component.map((name) => (name === joined ? kept : name));
  });
  expect(new Set(component).size).toBe(1);
}

const tables = fc
  .record({
    shape: fc.constantFrom(...(Object.keys(shapes) as ShapeName[])),
    rows: fc.integer({ min: 2, max: 200 }),
    columns: fc.oneof(fc.integer({ min: 1, max: 4 }), fc.integer({ min: 1, max: 100 })),
    seed: fc.nat(),
  })
  .map(({ shape, rows, columns, seed }) => rowsOf(shape, rows, columns, seed));

describe("the tree matches Prim's", () => {
  test("in 1 to 100 columns, with ties, copies, large offsets and extreme scales", async () => {
    const offsets = fc.constantFrom(0, 0, 1e9, -1e14);
    const scales = fc.constantFrom(1, 1, 1e-250, 1e-30, 1e30, 1e250);
    const metrics = fc.constantFrom("euclidean", "euclidean", "manhattan", "chebyshev");
    await fc.assert(
      fc.asyncProperty(tables, offsets, scales, metrics, (rows, offset, scale, metric) =>
        expectPrimsTree(
          rows.map((row) => row.map((x) => (x + offset) * scale)),
          metric,
        ),
      ),
      { seed: 1, numRuns: 80 },
    );
  });

  const blobs = rowsOf("blobs", 150, 6, 2);
  test.each([
    ["cosine", blobs],
    ["mahalanobis", blobs.slice(0, 80)],
    ["gower", blobs],
    ["haversine", blobs.map(([north, east]) => [north * 6, east * 13])],
    ["hamming", blobs.map((row) => row.map((x) => Math.round(x / 4)))],
    ["jaccard", blobs.map((row) => [1, ...row.map((x) => Number(x > 0))])],
  ])("under %s", (metric, rows) => expectPrimsTree(rows, metric, rows, 1e-9));

  test("from precomputed distances", async () => {
    const distance = distances.manhattan(blobs);
    const table = blobs.map((a) => blobs.map((b) => distance(a, b)));
    await expectPrimsTree(blobs, "manhattan", table);
  });
});

test("the labels are the same for any row order, thread count and build", async () => {
  const wasmBinary = readFileSync(
    new URL("../../web/engine/generated/single.wasm", import.meta.url),
  );
  const core = await createSingle({ wasmBinary });
  const single = new Session(async () => ({ core, defaultThreads: 1, maxThreads: 1 }));
  for (const shape of Object.keys(shapes) as ShapeName[]) {
    for (const [count, columns] of [
      [20_000, 2],
      [1500, 30],
    ]) {
      const rows = rowsOf(shape, count, columns, 3);
      const order = shuffler(randomLcg(1))(range(count));
      const { labels } = await cut(single, mstJob(rows, { k: 9 }));
      session.task = { ...session.task, threads: 3 };
      const shuffledRows = order.map((row) => rows[row]);
      const shuffled = await cut(session, mstJob(shuffledRows, { k: 9 }));
      expect(
        order.findIndex((row, i) => labels[row] !== shuffled.labels[i]),
        shape,
      ).toBe(-1);
    }
  }
});

describe("cuts", () => {
  const line = [[0], [1], [2], [10], [12], [12], [40]];
  const labelsFor = async (settings: Settings) => [
    ...(await cut(session, mstJob(line, settings))).labels,
  ];

  test("k removes the k - 1 longest edges", async () => {
    expect(await labelsFor({ k: 2 })).toEqual([1, 1, 1, 1, 1, 1, 2]);
  });

  test("a threshold cuts only what is strictly longer", async () => {
    expect(new Set(await labelsFor({ threshold: 8 })).size).toBe(2);
    expect(new Set(await labelsFor({ threshold: 7.999 })).size).toBe(3);
    expect(new Set(await labelsFor({ threshold: 0 })).size).toBe(6);
  });

  test("with neither, the clearest gap is cut and named", async () => {
    const { clusterCount, notices, settings } = await cut(session, mstJob(line));
    expect([clusterCount, settings.k]).toEqual([3, 3]);
    expect(notices.find(({ code }) => code === "clearest-gap")?.message).toContain("2 and 8");
  });

  test("a k above the distinct rows is refused with their number", async () => {
    await expect(labelsFor({ k: 7 })).rejects.toMatchObject({
      code: "too-many-clusters",
      message: expect.stringContaining("only 6 distinct rows"),
    });
  });
});
