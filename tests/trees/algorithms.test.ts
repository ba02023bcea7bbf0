import { cross, range } from "d3";
import { describe, expect, test } from "vitest";
import { generate } from "../../bench/shapes.js";
import { cut, tree } from "../../web/queries/clustering.js";
import { result } from "../../web/queries/result.js";
import { jobOf, session } from "../support/session.js";
import { matrixOf, renumbered, rowsOf, shuffledOrder } from "./partitions.js";

const resultOf = async (data, settings) => (await result(session, jobOf(data, settings))).result;
const clustered = (rows, settings) => resultOf(matrixOf(rows), settings);
const codesOf = ({ notices }) => notices.map(({ code }) => code);
const patch = (x, side) =>
  cross(range(side), range(side), (i, j) => [x + i + j / 64, x + j + i / 32]);

const awkward = {
  "a grid": cross(range(6), range(6)),
  "five copies of each row": rowsOf(generate("blobs", 30, 2)).flatMap((row) => Array(5).fill(row)),
  "rounded blobs": rowsOf(generate("blobs", 600, 2)).map((row) => row.map(Math.round)),
  "heavy tails": rowsOf(generate("heavy tails", 300, 3)),
  "huge values": rowsOf(generate("blobs", 200, 2)).map((row) => row.map((x) => x * 1e305)),
  "tiny values": rowsOf(generate("blobs", 200, 2)).map((row) => row.map((x) => x * 1e-305)),
};

describe.each([
  { algorithm: "genie" },
  { algorithm: "genie", k: 4 },
  { algorithm: "lumbermark" },
  { algorithm: "lumbermark", k: 4 },
  { algorithm: "hdbscan" },
  { algorithm: "hdbscan", minClusterSize: 4, selection: "leaf", assignNoise: true },
])("%j", (settings) => {
  test.each(Object.entries(awkward))("gives one partition of %s in any order", async (_, rows) => {
    const first = await clustered(rows, settings);
    if (settings.k) expect(first.clusterCount).toBe(settings.k);
    for (const values of Object.values(first.details)) {
      expect(values.every((value) => value >= 0 && value <= 1)).toBe(true);
    }
    const labelOf = new Map(rows.map((row, at) => [`${row}`, first.labels[at]]));
    for (const seed of range(4)) {
      const shuffled = shuffledOrder(rows.length, seed).map((at) => rows[at]);
      const { labels } = await clustered(shuffled, settings);
      expect([...labels]).toEqual(shuffled.map((row) => labelOf.get(`${row}`)));
    }
    expect((await clustered(rows, first.settings)).labels).toEqual(first.labels);
  });

  test("gives the same on one thread as on three", async () => {
    const data = generate("mixed densities", 20_000, 2);
    const on = (threads) => {
      session.task.threads = threads;
      return resultOf(data, settings);
    };
    const [one, three] = [await on(1), await on(3)];
    expect(three.labels.join()).toBe(one.labels.join());
    expect(three.details.strength?.join()).toBe(one.details.strength?.join());
  });
});

describe.each(["genie", "lumbermark", "hdbscan"])("%s", (algorithm) => {
  const twoPatches = [...patch(0, 6), ...patch(12, 6)];
  const halves = range(72).map((row) => (row < 36 ? 1 : 2));

  test("finds two groups unasked, and gives a far outlier no cluster of its own", async () => {
    const { labels, clusterCount } = await clustered([...twoPatches, [500, 500]], { algorithm });
    expect(clusterCount).toBe(2);
    expect(renumbered(labels.slice(0, 72))).toEqual(halves);
  });

  test.each(["manhattan", "chebyshev", "haversine", "gower"])("works under %s", async (metric) => {
    const { labels } = await clustered(twoPatches, { algorithm, metric });
    expect(renumbered(labels)).toEqual(halves);
  });

  test.each([
    ["one row", [[1, 2]]],
    ["identical rows", Array(20).fill([1, 2])],
    ["two rows", range(2).map((x) => [x, 0])],
  ])("makes one cluster of %s", async (_, rows) => {
    const { labels, details } = await clustered(rows, { algorithm });
    expect([...labels]).toEqual(rows.map(() => 1));
    expect(Object.values(details).flatMap((values) => [...values])).not.toContain(Number.NaN);
  });

  test("leaves out a row that cannot be placed", async () => {
    const { labels } = await cut(
      session,
      jobOf(`x,y\n0,\n${twoPatches.join("\n")}`, { algorithm }),
    );
    expect(renumbered(labels)).toEqual([0, ...halves]);
  });

  test("cuts again as it would have cut afresh", async () => {
    const data = generate("blobs", 2000, 2);
    const { source } = jobOf(data);
    const name = algorithm === "hdbscan" ? "minClusterSize" : "k";
    const other = algorithm === "genie" ? { giniThreshold: 0.1 } : { minSamples: 3 };
    const trials = [{ [name]: 30 }, { [name]: 5, ...other }, { [name]: 5 }, { [name]: 30 }];
    const again = [];
    for (const trial of trials) {
      again.push((await cut(session, { source, settings: { algorithm, ...trial } })).labels.join());
    }
    for (const [at, trial] of trials.entries()) {
      const { labels } = await cut(session, jobOf(data, { algorithm, ...trial }));
      expect(labels.join()).toBe(again[at]);
    }
  });
});

test("genie with no limit on inequality is single linkage", async () => {
  const rows = awkward["heavy tails"];
  const single = await clustered(rows, { algorithm: "mst", k: 9 });
  const genie = await clustered(rows, { algorithm: "genie", k: 9, giniThreshold: 1 });
  expect(genie.labels).toEqual(single.labels);
});

test.each(["genie", "lumbermark"])(
  "%s can part all distinct rows, and no more",
  async (algorithm) => {
    const rows = [[0], [0], [1], [5], [7]];
    expect(renumbered((await clustered(rows, { algorithm, k: 4 })).labels)).toEqual([
      1, 1, 2, 3, 4,
    ]);
    await expect(clustered(rows, { algorithm, k: 5 })).rejects.toThrow("only 4 distinct rows");
  },
);

test("lumbermark lowers a floor that leaves too few clusters, and says so", async () => {
  const result = await clustered(patch(0, 8), {
    algorithm: "lumbermark",
    k: 4,
    minClusterSize: 40,
  });
  expect(result.clusterCount).toBe(4);
  expect(codesOf(result)).toEqual(["min-size-lowered"]);
});

test("hdbscan lowers minSamples to the number of rows, and says so", async () => {
  const job = jobOf(matrixOf([[0], [1], [3]]), { algorithm: "hdbscan", minSamples: 50 });
  expect(codesOf(await cut(session, job))).toContain("min-samples-lowered");
  expect([...(await tree(session, job)).weight]).toEqual([3, 3]);
});

test("hdbscan calls all rows noise when no cluster can be large enough", async () => {
  const result = await clustered(patch(0, 4), { algorithm: "hdbscan", minClusterSize: 1e12 });
  expect([result.clusterCount, result.sizes[0], codesOf(result)]).toEqual([0, 16, ["no-split"]]);
});

test.each([
  [{ algorithm: "genie", giniThreshold: 1.5 }, "giniThreshold must be a number from 0 to 1"],
  [{ algorithm: "lumbermark", k: 2.5 }, "k must be a whole number of at least 1"],
  [
    { algorithm: "hdbscan", minClusterSize: 1 },
    "minClusterSize must be a whole number of at least 2",
  ],
  [{ algorithm: "hdbscan", selection: "best" }, "selection must be one of eom, leaf"],
  [{ algorithm: "hdbscan", k: 3 }, "k does not apply to hdbscan"],
])("%j is refused", async (settings, message) => {
  await expect(clustered(patch(0, 4), settings)).rejects.toThrow(message);
});
