import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { matrixFeatures } from "../../web/features/matrix-features.js";
import { cut } from "../../web/queries/clustering.js";
import { overview } from "../../web/queries/table.js";
import { jobOf, session } from "../support/session.js";
import { codesOf, csvOf, featuresOf, lines, seeded } from "./support.js";

const random = seeded(4);
const pick = (from: string | readonly unknown[]) => from[Math.floor(random() * from.length)];
const names = (stem: string, count: number) =>
  Array.from({ length: count }, (_, i) => `${stem}${i + 1}`);
const times = (count: number, make: (i: number) => unknown) =>
  Array.from({ length: count }, (_, i) => make(i));
const file = (path: string) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");

const fieldData = csvOf(
  "Study,Sample Number,Species,Region,Island,Individual ID,Done,Date Egg,Bill (mm),Mass (g),Sex,Comments",
  80,
  (i) => [
    pick("PQ"),
    1 + (i % 50),
    pick("abc"),
    "Anvers",
    pick("xyz"),
    `N${i % 45}`,
    pick("yn"),
    `2007-11-${10 + (i % 9)}`,
    35 + random() * 9,
    3000 + 25 * Math.floor(random() * 90),
    pick("mf"),
    i % 9 ? "" : `Nest ${i} not seen`,
  ],
);
const survey = csvOf(`RespondentID,${names("q", 9)},Age,Stars`, 60, (i) => [
  3434278696 + 77 * i,
  ...times(9, () => pick(["yes", "no", "maybe", ""])),
  18 + Math.floor(random() * 60),
  pick("12345"),
]);
const clones = times(5, () => times(30, () => 1 + Math.floor(random() * 200))) as number[][];
const alleles = csvOf(`FILE,${names("lmo", 30)}`, 40, (i) => [
  `s${i}`,
  ...clones[i % 5].map((code) => (random() < 0.1 ? pick([0, 300, 301]) : code)),
]);
const counts = csvOf(`site,${names("sp", 30)}`, 40, (i) => [
  `s${i}`,
  ...times(30, () => Math.floor(random() ** 3 * 40)),
]);
const table = (header: unknown, row: (i: number) => unknown[]) => csvOf(`${header}`, 40, row);

describe("with no options", () => {
  test.each([
    ["field data", fieldData, "numeric", "euclidean", "zscore", ["Bill (mm)", "Mass (g)"]],
    ["a survey", survey, "categorical", "jaccard", "none", [...names("q", 9), "Stars"]],
    [
      "places",
      file("public/samples/earthquakes.csv"),
      "numeric",
      "haversine",
      "none",
      ["latitude", "longitude"],
    ],
    ["allele codes", alleles, "alleles", "hamming", "none", names("lmo", 30)],
    ["counts", counts, "numeric", "euclidean", "none", names("sp", 30)],
    [
      "a long strip",
      table("x,y", () => [random() * 12, random()]),
      "numeric",
      "euclidean",
      "none",
      ["x", "y"],
    ],
    [
      "unlike measures",
      table("a,b", () => [random() * 12, random()]),
      "numeric",
      "euclidean",
      "zscore",
      ["a", "b"],
    ],
    [
      "embeddings",
      table(names("v", 130), () => times(130, () => random() - 0.5)),
      "numeric",
      "cosine",
      "none",
      names("v", 130),
    ],
    [
      "noughts and ones",
      table(names("b", 6), () => times(6, () => pick("01"))),
      "categorical",
      "jaccard",
      "none",
      names("b", 6),
    ],
    [
      "known groups",
      table("a,b,class", () => [random(), random(), pick("123")]),
      "numeric",
      "euclidean",
      "none",
      ["a", "b"],
    ],
    [
      "a sparse column",
      table("a,b,c", (i) => [random(), random(), i % 4 ? "" : random()]),
      "numeric",
      "euclidean",
      "none",
      ["a", "b"],
    ],
    [
      "gaps in most rows",
      table(names("m", 5), (i) => times(5, (j) => (i % 7 === j ? "" : random()))),
      "numeric",
      "gower",
      "none",
      names("m", 5),
    ],
  ])("%s", async (_, text, dataKind, metric, scale, columns) => {
    const first = await cut(session, jobOf(text));
    expect(first).toMatchObject({ dataKind, settings: { metric, scale, columns } });
    const again = await cut(session, jobOf(text, first.settings));
    expect([again.labels, again.settings]).toEqual([first.labels, first.settings]);
  });

  test("zip codes are places, named by their codes", async () => {
    const { columns, chosen } = await overview(
      session,
      jobOf(file("node_modules/vega-datasets/data/zipcodes.csv")),
    );
    expect([columns[0].role, chosen]).toEqual(["identifier", ["latitude", "longitude"]]);
  });
});

test("ROCK's own distance does not bring in other columns", async () => {
  const { settings } = await cut(session, jobOf(fieldData, { algorithm: "rock" }));
  expect(settings).toMatchObject({ metric: "gower", columns: ["Bill (mm)", "Mass (g)"] });
});

test.each([
  ["a,b / 1,2 / 3,2 / 1,70", [1, 1]],
  ["a,b / 1,0 / 0,1 / 1,1", [0, 0]],
  ["a,b / 35,0 / 0,2.5 / 1,70", [0, 0]],
])("under jaccard the columns of %s are categories: %j", async (text, flags) => {
  expect([...(await featuresOf(lines(text), { metric: "jaccard" })).categorical]).toEqual(flags);
});

test("the order in which columns are named changes nothing", async () => {
  const columns = ["q3", "q1", "q7", "q2", "q5"];
  const [a, b] = [
    await featuresOf(survey, { columns }),
    await featuresOf(survey, { columns: columns.toReversed() }),
  ];
  expect(a).toEqual(b);
});

test("any column can be chosen, and numbers beside categories call for gower", async () => {
  const { settings, categorical, names } = await featuresOf(fieldData, {
    columns: ["individual id", "Mass (g)", "Date Egg"],
  });
  expect([settings.metric, names, [...categorical]]).toEqual([
    "gower",
    ["Date Egg", "Individual ID", "Mass (g)"],
    [0, 1, 0],
  ]);
});

test("a missing value is never a zero, and its row and column are named", async () => {
  const { values, notices } = await featuresOf(lines("a,b / 1,2 / 3, / 2,-99 / 2,4"), {
    missing: ["-99"],
  });
  expect([...values]).toEqual([1, 2, 3, Number.NaN, 2, Number.NaN, 2, 4]);
  expect(notices[0].message).toMatch(/^2 rows .*"b"/);
});

test("a likely code for missing is pointed out", async () => {
  expect(codesOf(await featuresOf(lines("a / 1 / -999 / 2")))).toEqual(["possible-missing-code"]);
});

test.each([
  [survey, { metric: "cosine", exclude: ["Age", "Stars"] }, "no-numeric-columns"],
  [survey, { metric: "euclidean", columns: ["q1", "Age"] }, "not-numeric"],
  [survey, { columns: ["q99"] }, "unknown-column"],
  [survey, { exclude: ["q99"] }, "unknown-column"],
  [survey, { columns: [] }, "no-columns"],
  [
    lines("id / 1 / 2 / 3").replaceAll("\n", ",a b c d e\n"),
    { exclude: ["a b c d e"] },
    "no-columns",
  ],
  [csvOf("story", 9, (i) => [`It was day ${i} of the long trial.`]), {}, "no-columns"],
  [lines("day,x / 1/2/2020,1 / 3/4/2020,2"), { columns: ["day"] }, "ambiguous-date"],
] as const)("a choice that cannot work is refused (%#)", async (text, options, code) => {
  await expect(featuresOf(text, options)).rejects.toMatchObject({ code });
});

test.each([
  [[1, 2, Number.NaN, 4], 2, "not-finite", "Row 2, column 1"],
  [[1, Number.POSITIVE_INFINITY], 2, "not-finite", "Row 1, column 2"],
  [[1, 2, 3], 2, "invalid-matrix", "whole rows of 2"],
  [[1, 2], 0, "invalid-matrix", "dimensions"],
  [[], 2, "no-rows", "no rows"],
])("the matrix %j of %i columns is refused", (values, dimensions, code, words) => {
  expect(() => matrixFeatures({ values, dimensions }, {})).toThrow(
    expect.objectContaining({ code, message: expect.stringContaining(words) }),
  );
});

test("a matrix is used as given, but for the options", () => {
  const matrix = { values: [1, 5000, 0, 2, 1, 7], dimensions: 3 };
  expect(matrixFeatures(matrix, {})).toMatchObject({
    values: Float64Array.from(matrix.values),
    settings: { scale: "none" },
  });
  expect([...matrixFeatures(matrix, { exclude: ["x2"], missing: ["0"] }).values]).toEqual([
    1,
    Number.NaN,
    2,
    7,
  ]);
});
