import { describe, expect, test } from "vitest";
import { cut } from "../../web/queries/clustering.js";
import { cellWindow, rowColumns, searchRows, sortRows } from "../../web/queries/rows.js";
import { jobOf, session } from "../support/session.js";
import { random } from "./tables.js";

const next = random(3);
const pick = <T>(items: T[]) => items[Math.floor(next() * items.length)]!;
const words = [
  "Ærø",
  "ÉCOLE",
  "e\u0301cole",
  "Дуб",
  "a,b",
  'say "oak"',
  "two\nlines",
  "1+1 (x)",
  "ash and elm",
];
const rows = Array.from({ length: 300 }, (_, i) => ({
  id: `T${(i * 7) % 300}`,
  x: i % 50 === 49 ? "" : (next() * 4 - 2 + (i % 2) * 30).toFixed(2),
  y: (next() * 4).toFixed(1),
  soil: pick(["clay", "sand", "salt and silt", ""]),
  day: `2024-03-${String(1 + (i % 28)).padStart(2, "0")}`,
  notes: `${pick(words)} ${i} ${pick(words)}`,
}));
type Row = (typeof rows)[number];

function csvOf(table: object[], lineEnd = "\n"): string {
  const cell = (text: string) => (/[",\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
  const lines = [Object.keys(table[0]!), ...table.map(Object.values)];
  return lines.map((cells) => cells.map(cell).join(",") + lineEnd).join("");
}

const settings = { algorithm: "mst", k: 2 };
const job = jobOf(csvOf(rows), settings);
const where = (test: (row: Row, at: number) => boolean) =>
  rows.flatMap((row, at) => (test(row, at) ? [at] : []));
const search = async (text: string, about = job) => [...(await searchRows(session, about, text))];
const fold = (text: string) => text.normalize("NFC").toLowerCase();

describe.each([
  ["line feeds", job],
  ["Windows line ends and a mark", jobOf(`\uFEFF${csvOf(rows, "\r\n")}`, settings)],
])("in a file with %s", (_, about) => {
  test.each([
    "ærø",
    "École",
    "дУБ",
    "a,b",
    '"oak"',
    '"',
    ",",
    "1+1 (",
    "t29",
    "ash and elm",
    ".",
    "notes",
    "y,c",
  ])("%s is found in any cell, and never across cells or in the header", async (text) => {
    const holds = (row: Row) => Object.values(row).some((cell) => fold(cell).includes(fold(text)));
    expect(await search(text, about)).toEqual(where(holds));
  });
});

test.each<[string, (row: Row) => boolean]>([
  ["x > 29.5", ({ x }) => +x > 29.5],
  ["X<=-0,5", ({ x }) => +x <= -0.5],
  ["x != 0 and y = 2", ({ x, y }) => +x !== 0 && y === "2.0"],
  ["x =", ({ x }) => x === ""],
  ["soil = Salt and silt and y >= 3", ({ soil, y }) => soil === "salt and silt" && +y >= 3],
  ["soil =", ({ soil }) => soil === ""],
  ["soi = clay", ({ soil }) => soil === "clay"],
  ["soil: sa", ({ soil }) => soil.startsWith("sa")],
  ["day >= 2024-03-27", ({ day }) => day >= "2024-03-27"],
  ["id = t14", ({ id }) => id === "T14"],
  ["дуб and soil != clay", ({ notes, soil }) => notes.includes("Дуб") && soil !== "clay"],
])("the condition %s", async (text, holds) => {
  expect(where(holds)).not.toEqual([]);
  expect(await search(text)).toEqual(where(holds));
});

test("a search can name a cluster, and says what is wrong with a bound", async () => {
  const { labels } = await cut(session, job);
  expect(await search("cluster = 2")).toEqual(where((_, at) => labels[at] === 2));
  await expect(search("x > 1,000")).rejects.toThrow(/without thousands marks/);
  await expect(search("day < soon")).rejects.toThrow(/a date such as/);
});

test("text is found in every block of a large file, and not in its footer", async () => {
  const lines = Array.from(
    { length: 60_000 },
    (_, i) => `${i % 977},${i % 13},n${i}-${"é".repeat(40)}\n`,
  );
  const large = jobOf(`x,y,name\n${lines.join("")}Total 999-,,\n`);
  large.source.read = { footerRows: 1 };
  expect(await search("999-", large)).toEqual(Array.from({ length: 60 }, (_, i) => i * 1000 + 999));
  expect((await search("É", large)).length).toBe(60_000);
});

test("the columns of a joined file are searched and shown", async () => {
  const data = new Blob(["id,keeper\nT7,Ada\nT0,Bo\n"]);
  const joined = { ...job, source: { ...job.source, join: { id: "keepers", data } } };
  expect(await search("ada", joined)).toEqual([1]);
  expect((await cellWindow(session, joined, [0, 2], 6, 5)).cells).toEqual([["Bo"], [""]]);
});

test("baskets are listed by their items", async () => {
  const baskets = jobOf("tea,milk\nbread\nmilk,jam,bread\n");
  baskets.source.read = { baskets: true };
  expect((await rowColumns(session, baskets)).map(({ name }) => name)).toEqual(["Items"]);
  expect((await cellWindow(session, baskets, [2], 0, 9)).cells).toEqual([["milk, jam, bread"]]);
  expect(await search("milk", baskets)).toEqual([0, 2]);
});

test("cells come as they were written", async () => {
  const { cells } = await cellWindow(session, job, [299, 0], 1, 5);
  expect(cells).toEqual([rows[299]!, rows[0]!].map((row) => Object.values(row).slice(1)));
});

test.each([false, true])(
  "rows are sorted stably, with blanks last (descending: %s)",
  async (isDescending) => {
    const { labels } = await cut(session, job);
    const some = where((_, at) => at % 3 > 0);
    const keys: [number | "cluster", (at: number) => number | undefined][] = [
      [0, (at) => +rows[at]!.id.slice(1)],
      [1, (at) => (rows[at]!.x ? +rows[at]!.x : undefined)],
      [3, (at) => ({ clay: 0, "salt and silt": 1, sand: 2 })[rows[at]!.soil]],
      ["cluster", (at) => labels[at] || undefined],
    ];
    for (const [by, key] of keys) {
      const signed = (at: number) =>
        key(at) === undefined ? 1e9 : key(at)! * (isDescending ? -1 : 1);
      const sorted = await sortRows(session, job, { by, isDescending }, Int32Array.from(some));
      expect([...sorted]).toEqual(some.toSorted((a, b) => signed(a) - signed(b)));
    }
  },
);
