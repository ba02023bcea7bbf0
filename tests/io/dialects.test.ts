// Random tables in random dialects, with random additions, give back the values that they were made of.
import { expect, test } from "vitest";
import { read, seeded, valuesOf } from "./support.js";

const runs = Number(process.env.FUZZ_RUNS ?? 400);
const random = seeded(6);
const below = (count: number) => Math.floor(random() * count);
const pick = <T>(from: readonly T[]) => from[below(from.length)];
const maybe = <T>(part: T[]) => (random() < 0.25 ? part : []);

const kinds = {
  length: () => +(random() * 90).toFixed(1),
  price: () => +(random() * 9000).toFixed(2),
  change: () => +(random() * 2 - 1.001).toFixed(4),
  staff: () => below(3000),
  colour: () => pick(["red", "dark blue", "green"]),
  answer: () => pick(["Yes, often", "No", "Not sure; maybe"]),
  firm: (row: number) => `Firm ${String.fromCharCode(65 + (row % 26))}${"x".repeat(row / 26)}`,
};

const titles = [
  "Survey of May",
  "Survey of May, first part",
  "Results, spring 2020",
  "Field notes",
  "results, may",
  "# exported 2024-01-31",
  "# exported on 31 May by the logger at the north site",
];

function makeFile() {
  const names = Object.keys(kinds).filter(() => random() < 0.5);
  if (!names.includes("length")) names.splice(below(names.length + 1), 0, "length");
  if (names.length === 1) names.push("change");
  const rows = Array.from({ length: 6 + below(30) }, (_, row) =>
    names.map((name) =>
      names.length > 2 && name !== "firm" && random() < 0.03 ? null : kinds[name](row),
    ),
  ).filter((row) => row.some((value) => value !== null));
  const separator = pick([",", ";", "\t", "|", " "]);
  const format = new Intl.NumberFormat(pick(["en", "en", "de", "fr"]), {
    useGrouping: random() < 0.3,
    maximumFractionDigits: 4,
  });
  const [quotesAll, gap] = [random() < 0.15, separator === "\t" ? "" : pick(["", "", " "])];
  const line = (cells: unknown[]) =>
    cells
      .map((cell) =>
        typeof cell === "number"
          ? format.format(cell)
          : `${cell ?? (separator === " " ? "NA" : "")}`,
      )
      .map((cell) => (quotesAll || cell.includes(separator) ? `"${cell}"` : cell))
      .join(separator + gap);
  const isNumeric = names.map((name) => typeof kinds[name](0) === "number");
  const sums = names.map((_, i) =>
    isNumeric[i] ? rows.reduce((sum, row) => sum + row[i], 0) : i === 0 ? "Total" : null,
  );
  const hasHeader = random() < 0.85;
  const top = maybe([pick(titles), ...maybe([""])]);
  const all = [
    ...top,
    ...(hasHeader
      ? [line(names), ...maybe([line(isNumeric.map((is) => (is ? "mm" : null)))])]
      : []),
    ...rows.flatMap((row) => [line(row), ...(random() < 0.03 ? [""] : [])]),
    ...maybe([line(sums)]),
  ];
  const columns = names.map((name, i) => [
    hasHeader ? name : `x${i + 1}`,
    rows.map((row) => row[i] ?? null),
  ]);
  // A title that falls into as many cells as a headerless table has columns cannot be told from a
  // header, nor can a comment with one more from NumPy's. Only the names may then differ.
  const pieces = top[0]?.split(separator) ?? [];
  const mayNameColumns =
    !hasHeader &&
    (pieces.length === names.length || (pieces[0] === "#" && pieces.length === names.length + 1));
  return { text: all.join(pick(["\n", "\r\n"])), columns, mayNameColumns };
}

test("no file is silently misread", { timeout: 5000 + runs * 100 }, async () => {
  const misread: string[] = [];
  const refusals: { code: string; message: string }[] = [];
  for (let run = 0; run < runs; run++) {
    const { text, columns, mayNameColumns } = makeFile();
    const table = await read(text).catch((error) => void refusals.push(error));
    if (!table) continue;
    const values = valuesOf(table);
    const found = table.columns.map(({ name }, i) => [
      mayNameColumns ? `x${i + 1}` : name,
      values[name],
    ]);
    if (JSON.stringify(found) !== JSON.stringify(columns)) misread.push(text);
  }
  expect(misread).toEqual([]);
  expect(refusals.length).toBeLessThan(runs / 50);
  for (const { code, message } of refusals) {
    expect(`${code}: ${message}`).toMatch(
      /^(?:ambiguous-header|ragged-row): .*header row|^ambiguous-number: .*decimal mark/,
    );
  }
});
