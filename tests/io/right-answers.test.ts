// Small inputs of the kinds that trip clustering tools, from the file to the labels.
import readXlsxFile from "read-excel-file/universal";
import { expect, test } from "vitest";
import { algorithms } from "../../web/algorithms/index.js";
import type { Settings } from "../../web/model/options.js";
import { cut, details, tree } from "../../web/queries/clustering.js";
import { exported } from "../../web/queries/exports.js";
import { cells } from "../../web/queries/table.js";
import { jobOf, session } from "../support/session.js";
import { codesOf, csvOf, lines, read, seeded, valuesOf } from "./support.js";

async function run(text: string, settings: Settings = {}) {
  const job = jobOf(lines(text), settings);
  const result = await cut(session, job);
  const weights = [...(await tree(session, job)).weight].sort((a, b) => a - b);
  return {
    ...result,
    details: await details(session, job),
    groups: groupsOf(result.labels),
    weights,
  };
}

/** Labels renumbered in order of first appearance; 0 stays 0. */
function groupsOf(labels: ArrayLike<number>) {
  const order = [...new Set([0, ...Array.from(labels)])];
  return Array.from(labels, (label) => order.indexOf(label));
}

const mst = { algorithm: "mst" };

test.each(algorithms.map(({ name }) => name))(
  "a grid has one partition under %s",
  async (algorithm) => {
    const random = seeded(1);
    const partitions = new Set<string>();
    for (let shuffle = 0; shuffle < 20; shuffle++) {
      const keys = Array.from({ length: 36 }, random);
      const order = [...keys.keys()].sort((a, b) => keys[a] - keys[b]);
      const text = csvOf("x,y", 36, (row) => [order[row] % 6, Math.floor(order[row] / 6)]);
      const { labels } = await run(text, {
        algorithm,
        ...(!["hdbscan", "hybrid"].includes(algorithm) && { k: 3 }),
      });
      partitions.add(groupsOf(order.map((_, point) => labels[order.indexOf(point)])).join());
    }
    expect(partitions.size).toBe(1);
  },
);

test("copies are joined by an edge of length 0", async () => {
  expect((await run("0,0 / 0,0 / 3,4", mst)).weights).toEqual([0, 5]);
});

test("copies do not count towards k", async () => {
  await expect(run("0,0 / 0,0 / 3,4", { ...mst, k: 3 })).rejects.toThrow("only 2 distinct rows");
});

test("copies share a label and have finite scores under hdbscan", async () => {
  const random = seeded(2);
  const points = Array.from({ length: 30 }, (_, i) => [random() + 9 * (i % 2), random()]);
  const { labels, details } = await run(
    csvOf("x,y", 150, (row) => points[row % 30]),
    { algorithm: "hdbscan" },
  );
  expect([...labels]).toEqual([...labels].map((_, row) => labels[row % 30]));
  const scores = Object.values(details).flatMap((values) => [...values]);
  expect(scores.length).toBeGreaterThanOrEqual(150);
  expect(scores.every(Number.isFinite)).toBe(true);
});

test("an edge as long as the threshold is kept", async () => {
  expect((await run("0 / 1 / 2", { threshold: 1 })).groups).toEqual([1, 1, 1]);
});

test.each(["e307", "e-300"])("numbers of size 1%s keep their distances", async (size) => {
  const { groups, weights } = await run(["1", "1.1", "9", "9.1"].map((x) => x + size).join(" / "), {
    ...mst,
    k: 2,
  });
  expect(groups).toEqual([1, 1, 2, 2]);
  expect(weights.map((weight) => +(weight / +`1${size}`).toFixed(6))).toEqual([0.1, 0.1, 7.9]);
});

test("small steps on a large offset are kept", async () => {
  const text = ["", ".001", ".002", ".02", ".021"].map((step) => `1700000000${step}`).join(" / ");
  expect((await run(text, { ...mst, k: 2 })).groups).toEqual([1, 1, 1, 2, 2]);
  expect((await run(`time / ${text}`, { ...mst, k: 2 })).groups).toEqual([1, 1, 1, 2, 2]);
});

test("a row of zeros has no direction", async () => {
  const { groups, notices } = await run("a,b / 1,0.1 / 0,0 / 2,0.1 / 0.1,1 / 0.1,3", {
    ...mst,
    metric: "cosine",
    k: 2,
  });
  expect(groups).toEqual([1, 0, 1, 2, 2]);
  expect(notices.map(({ message }) => message).join()).toMatch(/zero/);
});

test.each([
  ["constant", () => 7],
  ["blank", () => ""],
  ["proportional", (x: number) => 2 * x],
])("a %s column changes nothing under mahalanobis", async (_, third) => {
  const random = seeded(3);
  const points = Array.from({ length: 20 }, (_, i) => [random() + 5 * (i % 2), random()]);
  const settings = { ...mst, metric: "mahalanobis", k: 2 } as const;
  const plain = await run(
    csvOf("a,b", 20, (row) => points[row]),
    settings,
  );
  const text = csvOf("a,b,c", 20, (row) => [...points[row], third(points[row][0])]);
  for (const columns of [undefined, ["a", "b", "c"]]) {
    const { groups, weights } = await run(text, { ...settings, columns });
    expect(groups).toEqual(plain.groups);
    expect(weights).toEqual(plain.weights.map((weight) => expect.closeTo(weight, 9)));
  }
});

test("a column of row numbers is left out", async () => {
  const { groups, settings } = await run("id,x,y / 1,0,0 / 2,0.5,0.5 / 3,0,0.1 / 4,0.5,0.6", {
    ...mst,
    k: 2,
  });
  expect([groups, settings.columns]).toEqual([
    [1, 2, 1, 2],
    ["x", "y"],
  ]);
});

test.each([
  "lat,lon / 10,179.95 / 10,-179.95 / 10,170",
  "lon,lat / 179.95,10 / -179.95,10 / 170,10",
  "lat,lon / 10,179.95 / 10,180.05 / 10,170",
])("%s is in kilometres on the sphere", async (text) => {
  const { groups, weights } = await run(text, { threshold: 50 });
  expect(groups).toEqual([1, 1, 2]);
  expect(weights[0]).toBeCloseTo(10.95, 1);
});

test("rows that share only their blanks are not neighbours", async () => {
  const text = "q1,q2,q3,q4,q5,q6 / a,,,,, / a,,,,, / b,,,,, / b,,,,, / c,x,x,y,y,z / c,x,y,x,z,y";
  const { groups } = await run(text, { ...mst, metric: "jaccard", threshold: 0.99 });
  expect(groups).toEqual([1, 1, 2, 2, 3, 3]);
  const rock = await run(text, { algorithm: "rock", theta: 0.3 });
  expect(rock.groups[0] === 0 || rock.groups[0] !== rock.groups[2]).toBe(true);
});

test.each([
  ["hamming", 1],
  ["gower", 0.3],
] as const)("a nearly blank row joins nothing under %s", async (metric, threshold) => {
  const text = "a,b,c,d,e / s,p,p,p,p / s,p,p,p,r / s,,,, / s,q,q,q,q / s,q,q,q,t / u,q,q,q,t";
  const result = await run(text, { metric, threshold });
  expect(result.groups).toEqual([1, 1, 0, 2, 2, 2]);
  expect(codesOf(result)).toContain("missing-rows");
});

test("None among answers and NA among countries are categories", async () => {
  expect(valuesOf(await read(lines("pets,land / None,NA / Dog,DE / Cat,NA / None,US")))).toEqual({
    pets: ["None", "Dog", "Cat", "None"],
    land: ["NA", "DE", "NA", "US"],
  });
});

test("a stray spelling joins its category, and genotypes stay apart", async () => {
  const table = await read(lines("colour,gene / red,AA / Red ,Aa / red,aa / red,Aa"));
  expect(valuesOf(table)).toEqual({
    colour: ["red", "red", "red", "red"],
    gene: ["AA", "Aa", "aa", "Aa"],
  });
  expect(codesOf(table)).toEqual(["merged-categories"]);
});

test("allele codes are names, compared where both rows have one", async () => {
  const text = "id,l1,l2,l3,l4 / A,1,1,1,1 / B,1,0,1,900 / C,2,5,LNF,900 / D,1,1,LNF,1";
  const { weights, settings } = await run(text, { metric: "hamming", missing: ["0", "LNF"] });
  expect([weights, settings.algorithm]).toEqual([[0, 1, 1], "mst"]);
});

test.each([
  ",A,B,C / A,0,1,9 / B,1,0,7 / C,9,7,0",
  "name,A,B,C / C,9,7,0 / A,0,1,9 / B,1,0,7",
  ",A,B,C / A,0,, / B,1,0, / C,9,7,0",
  "A,B,C / A,0,1,9 / B,1,0,7 / C,9,7,0",
  ",1,2,3 / 1,0,1,9 / 2,1,0,7 / 3,9,7,0",
])("%s is read as distances", async (text) => {
  const result = await run(text, mst);
  expect([result.weights, result.settings.metric]).toEqual([[1, 7], "precomputed"]);
  expect(codesOf(result)).toContain("distance-table");
});

test("decimal commas need no header", async () => {
  expect(valuesOf(await read(lines("1,5;2,5 / 1,6;2,4 / 9,1;8,2")))).toEqual({
    x1: [1.5, 1.6, 9.1],
    x2: [2.5, 2.4, 8.2],
  });
});

test("one stray word leaves a column numeric, and is pointed out", async () => {
  const { groups, notices } = await run("size,b / 11,1 / 12,2 / approx 12,1 / 30,9 / 31,8", {
    ...mst,
    k: 2,
  });
  expect(groups).toEqual([1, 1, 0, 2, 2]);
  expect(notices[0].message).toContain('Row 3, column "size": "approx 12"');
});

async function exports(text: string) {
  const job = jobOf(lines(text), { ...mst, k: 1 });
  const csv = await exported(session, job, "csv", {});
  const [{ data }] = await readXlsxFile((await exported(session, job, "xlsx", {})).blob);
  return { job, csv, text: await csv.blob.text(), data };
}

test("codes and long identifiers come back as they were", async () => {
  const { text, data } = await exports(
    "zip,card,x / 00501,123456789012345678,1.50 / 10001,123456789012345679,2",
  );
  expect(text).toBe(
    lines("zip,card,x,cluster / 00501,123456789012345678,1.50,1 / 10001,123456789012345679,2,1"),
  );
  expect(data.slice(1)).toEqual([
    ["00501", "123456789012345678", 1.5, 1],
    ["10001", "123456789012345679", 2, 1],
  ]);
});

test("formulas and markup stay text", async () => {
  const { job, csv, text, data } = await exports("note,x / =1+1,-3.5 / <img src=x>,2");
  expect(await cells(session, job, [0, 1])).toEqual([
    ["=1+1", "-3.5"],
    ["<img src=x>", "2"],
  ]);
  expect(text).toBe(lines("note,x,cluster / '=1+1,-3.5,1 / <img src=x>,2,1"));
  expect(codesOf(csv)).toEqual(["formula-cells"]);
  expect(data.slice(1)).toEqual([
    ["=1+1", -3.5, 1],
    ["<img src=x>", 2, 1],
  ]);
});

test.each([
  ["", "empty-file", "is empty"],
  ["x,y", "no-rows", "a header"],
  ["%PDF-1.7 / 1 0 obj", "not-a-table", "a PDF"],
])("%j gets a message that says what it is", async (text, code, words) => {
  await expect(run(text)).rejects.toMatchObject({ code, message: expect.stringContaining(words) });
});

test.each(["x,y / 1,2", "1,2", "name,kind / Ann,cat"])(
  "one row (%s) is one cluster",
  async (text) => {
    expect((await run(text, mst)).groups).toEqual([1]);
  },
);
