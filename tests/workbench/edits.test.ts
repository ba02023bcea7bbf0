import { expect, test } from "vitest";
import { algorithms } from "../../web/algorithms/index.js";
import type { Tree } from "../../web/model/result.js";
import { cut, tree } from "../../web/queries/clustering.js";
import { colourSlots } from "../../web/queries/continuity.js";
import { jobOf, session } from "../support/session.js";
import { plants, plantsCsv } from "./tables.js";

const csv = plantsCsv(plants([60, 45, 30]));

/** The rows that can be reached from an edge's target without crossing the edge. */
function farSide({ source, target }: Tree, edge: number): Set<number> {
  const side = new Set([target[edge]!]);
  for (const row of side) {
    source.forEach((from, i) => {
      if (i !== edge && (from === row || target[i] === row)) side.add(from).add(target[i]!);
    });
  }
  return side;
}

function partition(keys: Iterable<unknown>): number[] {
  const all = [...keys];
  return all.map((key) => all.indexOf(key));
}

test.each(algorithms.map(({ name }) => name))(
  "%s: edges are cut and restored",
  async (algorithm) => {
    const job = jobOf(csv, { algorithm });
    const [{ labels, cut: isCut }, edges] = [await cut(session, job), await tree(session, job)];
    const ends = (edge: number) => [labels[edges.source[edge]!]!, labels[edges.target[edge]!]!];
    const editOf = (edge: number, cut: boolean) => ({
      source: edges.source[edge]!,
      target: edges.target[edge]!,
      cut,
    });

    const inner = isCut.findLastIndex((flag, edge) => !flag && ends(edge)[0]! > 0);
    const side = farSide(edges, inner);
    const split = await cut(session, { ...job, edits: [editOf(inner, true)] });
    expect(split.cut[inner]).toBe(1);
    expect(partition(split.labels)).toEqual(
      partition(
        [...labels].map((label, row) => (label === ends(inner)[0] && side.has(row) ? -1 : label)),
      ),
    );

    const between = isCut.findLastIndex((flag, edge) => flag && !ends(edge).includes(0));
    const [kept, joined] = ends(between);
    const merged = await cut(session, { ...job, edits: [editOf(between, false)] });
    expect(partition(merged.labels)).toEqual(
      partition(labels.map((label) => (label === joined ? kept! : label))),
    );

    const back = await cut(session, { ...job, edits: [editOf(inner, true), editOf(inner, false)] });
    expect(back.labels).toEqual(labels);
  },
);

test("a cluster keeps its colour when a split changes its number, and a name waits out a merge", async () => {
  // From the left: 40, 35 and 50 rows. The first two are nearest, and make cluster 1 at k 2.
  const rows = plants([40, 35, 50]).map((row) => ({
    ...row,
    x: row.x + (row.group === 2 ? 9 : 0),
  }));
  const { source } = jobOf(plantsCsv(rows));
  const anchors = [{ row: 40, slot: 5 }];
  let former = { labels: new Int32Array(), slots: new Int32Array() };
  const slotsOfGroups = async (k: number, named = anchors.slice(1)) => {
    const job = { source, settings: { algorithm: "mst", k } };
    const { labels } = await cut(session, job);
    former = { labels, slots: await colourSlots(session, job, former.labels, former.slots, named) };
    return [0, 40, 75].map((row) => former.slots[labels[row]!]);
  };
  expect(await slotsOfGroups(2)).toEqual([0, 0, 1]);
  expect(await slotsOfGroups(3)).toEqual([0, 2, 1]);
  expect(await slotsOfGroups(2, anchors)).toEqual([0, 0, 1]);
  expect(await slotsOfGroups(3, anchors)).toEqual([0, 5, 1]);
});
