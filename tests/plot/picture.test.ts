import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import type { Picture } from "../../web/model/picture.js";
import { colouring, picture, rowLines, rowNames } from "../../web/queries/index.js";
import { jobOf, session } from "../support/session.js";

const sample = (name: string) => readFileSync(`public/samples/${name}.csv`, "utf8");

function valuesOf({ positions, x, y }: Picture, row: number): [number, number] {
  return [x.origin + x.unit * positions[2 * row]!, y.origin + y.unit * positions[2 * row + 1]!];
}

/** On screen, in units of a step in y. */
function apart({ positions, aspect = 1 }: Picture, a: number, b: number): number {
  const along = (side: number) => positions[2 * a + side]! - positions[2 * b + side]!;
  return Math.hypot(aspect * along(0), along(1));
}

const people = `name,width,height,kind,born
ann,1.5,40,b,2020-01-05
bob,3.5,10,a,2020-03-01
cy,,20,b,2021-07-09
dee,1.5,40,,2020-02-02
`;
const onSizes = { algorithm: "mst", columns: ["width", "height"], scale: "none" } as const;

describe("placing rows", () => {
  test("two columns are shown as they are, in file order, with copies counted and gaps told", async () => {
    const drawn = await picture(session, jobOf(people, onSizes));
    expect([drawn.x.title, drawn.y.title]).toEqual(["width", "height"]);
    expect(valuesOf(drawn, 1)).toEqual([3.5, 10]);
    expect([...drawn.copies]).toEqual([2, 1, 0, 0]);
    expect(drawn.sentence).toBe("1 row is not drawn, for lack of values.");
  });

  test("any two columns can be the axes, categories and dates too", async () => {
    const job = jobOf(people, onSizes);
    const drawn = await picture(session, job, { kind: "columns", x: "born", y: "kind" });
    expect([drawn.x.ticks, drawn.y.categories]).toEqual(["date", ["a", "b"]]);
    expect(Math.abs(valuesOf(drawn, 1)[0] - Date.UTC(2020, 2, 1))).toBeLessThan(1000);
    expect([0, 1].map((row) => Math.abs(Math.round(valuesOf(drawn, row)[1])))).toEqual([1, 0]);
    await expect(
      picture(session, job, { kind: "columns", x: "born", y: "age" }),
    ).rejects.toMatchObject({ code: "unknown-column" });
  });

  test("a map keeps true shape: at 60° north two degrees east are as long as one north", async () => {
    const job = jobOf("latitude,longitude\n60,179.5\n60,-178.5\n61,179.5\n59.5,179.9\n", {
      algorithm: "mst",
    });
    const drawn = await picture(session, job);
    expect(drawn.kind).toBe("map");
    expect(apart(drawn, 0, 1) / apart(drawn, 0, 2)).toBeCloseTo(1, 1);
    expect(apart(drawn, 0, 2) / drawn.weightLength[1]).toBeCloseTo(111.2, 0);
  });

  test("iris has the principal components that are published for it, and says so", async () => {
    const drawn = await picture(
      session,
      jobOf(sample("iris"), { algorithm: "mst", scale: "none" }),
    );
    expect([drawn.x.title, drawn.y.title]).toEqual([
      "Principal component 1 (92%)",
      "Principal component 2 (5%)",
    ]);
    expect(drawn.sentence).toMatch(/^4 columns .* principal components.* 98% /);
    // The first flower, by scikit-learn's PCA.
    const [first, second] = valuesOf(drawn, 0).map(Math.abs);
    expect(first).toBeCloseTo(2.684, 2);
    expect(second).toBeCloseTo(0.319, 1);
  });

  test("the first axis of the votes tells the parties apart", async () => {
    const job = jobOf(sample("votes"), { algorithm: "rock" });
    const drawn = await picture(session, job);
    const parties = await colouring(session, job, "class");
    if (parties.kind !== "categories") throw new Error("Parties are categories.");
    const agreeing = parties.codes.filter(
      (code, row) => (code === 1) === valuesOf(drawn, row)[0] > 0,
    );
    expect(Math.abs(agreeing.length / 435 - 0.5)).toBeGreaterThan(0.35);
  });

  test("the tree's layout has one node for each distinct row", async () => {
    const drawn = await picture(session, jobOf(sample("zoo"), { algorithm: "mst" }), {
      kind: "tree",
    });
    const rows = sample("zoo").trim().split("\n");
    const kept = rows[0]!.split(",").map((name) => name !== "animal" && name !== "class");
    const traits = rows.slice(1).map((row) =>
      row
        .split(",")
        .filter((_, i) => kept[i])
        .join(),
    );
    const copies = traits.map((own, row) =>
      traits.indexOf(own) < row ? 0 : traits.filter((other) => other === own).length,
    );
    expect([...drawn.copies]).toEqual(copies);
  });

  test.each([
    ["one row", [3, 4, 5], 3],
    ["identical rows", [1, 1, 1, 1], 2],
    ["one column", [1, 5, 2], 1],
    ["a constant column", [1, 7, 2, 7, 4, 7], 2],
    ["huge values", [1e300, 0, -1e300, 1e299, 5e299, 3e299], 2],
    ["tiny values", [1e-300, 0, 0, -1e-300, 1e-299, 0, 5e-299, 3e-299, 1e-300], 3],
  ])("%s are placed within the frame in every layout", async (_, values, dimensions) => {
    const job = jobOf({ values, dimensions }, { algorithm: "mst" });
    for (const kind of ["auto", "projection", "tree"] as const) {
      const { positions, aspect = 1 } = await picture(session, job, { kind });
      expect(
        positions.every((position) => Math.abs(position) <= 1),
        kind,
      ).toBe(true);
      expect(aspect > 0 && aspect < Infinity, kind).toBe(true);
    }
  });
});

describe("colours and words for rows", () => {
  const job = jobOf(people, onSizes);

  test("categories go by count, numbers by a scale, and text by its values", async () => {
    expect(await colouring(session, job, "kind")).toMatchObject({
      names: ["b", "a"],
      codes: Int32Array.of(1, 2, 1, 0),
      counts: Int32Array.of(1, 2, 1),
    });
    expect(await colouring(session, job, "width")).toMatchObject({
      shares: Float32Array.of(0, 1, Number.NaN, 0),
      low: "1.5",
      high: "3.5",
    });
    expect(await colouring(session, job, "name")).toMatchObject({
      names: ["ann", "bob", "cy", "dee"],
    });
  });

  test("a row is told by its cells", async () => {
    expect(await rowNames(session, job, [3, 0], "name")).toEqual(["dee", "ann"]);
    expect(await rowLines(session, job, 2, ["name", "kind"])).toEqual([
      "name: cy",
      "kind: b",
      "width: –",
      "height: 20",
    ]);
  });
});
