import { cumsum, range, sort } from "d3";
import { expect, test } from "vitest";
import { generate } from "../../bench/shapes.js";
import { cut, trace, tree } from "../../web/queries/clustering.js";
import { jobOf, session } from "../support/session.js";
import { rowsOf } from "./partitions.js";

async function played(rows, settings) {
  const job = jobOf(`${rows[0].map((_, j) => `x${j}`)}\n${rows.join("\n")}`, {
    ...settings,
    scale: "none",
  });
  return {
    ...(await cut(session, job)),
    ...(await tree(session, job)),
    ...(await trace(session, job)),
  };
}

/** The weights of the edges that have a time, earliest first. */
function inOrder(times, weights) {
  const timed = range(times.length).filter((edge) => Number.isFinite(times[edge]));
  return sort(timed, (edge) => times[edge]).map((edge) => weights[edge]);
}

/** Runs of rows 1 apart on a line, with the given gaps between them. */
function runs(length, gaps) {
  const steps = [0, ...gaps].flatMap((gap) => [gap, ...Array(length - 1).fill(1)]);
  return Array.from(cumsum(steps), (x) => [x]);
}

const data = {
  blobs: rowsOf(generate("blobs", 1500, 2)),
  copies: [...rowsOf(generate("blobs", 400, 2)).map((row) => row.map(Math.round)), [0, ""]],
  "one row": [[1]],
};
const all = ["genie", "lumbermark", "hdbscan"].map((algorithm) => ({ algorithm }));
all.push({ algorithm: "hdbscan", minClusterSize: 3, assignNoise: true });

test.each(all.flatMap((settings) => Object.keys(data).map((name) => [settings, name])))(
  "the trace of %j on %s ends at its result",
  async (settings, name) => {
    const { captions, cut, labels, edgeShown, edgeCut, rowColoured } = await played(
      data[name],
      settings,
    );
    const end = captions.length - 1;
    expect(end).toBeLessThan(25);
    expect(captions.join()).not.toMatch(/NaN|undefined|Infinity/);
    expect(edgeShown.every((time) => time > 0 && time < end)).toBe(true);
    expect(Uint8Array.from(edgeCut, (time) => time < end)).toEqual(cut);
    expect(edgeCut.every((time, edge) => time > edgeShown[edge])).toBe(true);
    expect(rowColoured.every((time, row) => labels[row] === 0 || (time > 0 && time <= end))).toBe(
      true,
    );
  },
);

test("genie shows an outlier's long edge before a shorter one between large groups", async () => {
  const rows = [[0], [1], [2.1], [3.3], [8], [9.3], [10.7], [12.2], [40]];
  const { edgeShown, edgeCut, weight } = await played(rows, { algorithm: "genie", k: 2 });
  expect(inOrder(edgeShown, weight).slice(-2)).toEqual([expect.closeTo(27.8), expect.closeTo(4.7)]);
  expect(inOrder(edgeCut, weight)).toEqual([expect.closeTo(4.7)]);
});

test("lumbermark shows its cuts longest first, and passes over an outlier's edge", async () => {
  const rows = [...runs(20, [10, 30, 20]), [1000]];
  const { edgeCut, weight, spheres } = await played(rows, { algorithm: "lumbermark", k: 4 });
  expect(inOrder(edgeCut, weight)).toEqual([30, 20, 10]);
  // The fifth nearest of a row within a run is 3 away, and 5 away for one at its end.
  const radiusOf = (row) => spheres.radius[spheres.row.indexOf(row)];
  expect([radiusOf(10), radiusOf(0)]).toEqual([3, 5]);
});

test("hdbscan shows each split as the level falls to it", async () => {
  const settings = { algorithm: "hdbscan", minClusterSize: 10 };
  const { edgeCut, weight, captions } = await played(runs(20, [10, 30]), settings);
  expect(inOrder(edgeCut, weight)).toEqual([30, 10]);
  const [first, second] = sort(edgeCut).map((time) => captions[Math.ceil(time)]);
  expect(first).toContain("At 30 a group splits into 40 and 20 rows");
  expect(second).toContain("At 10 a group splits into 20 and 20 rows");
});
