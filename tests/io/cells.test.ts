// The cell finder and the number reader, each against an independent implementation.
import { readdirSync, readFileSync } from "node:fs";
import { dsvFormat } from "d3-dsv";
import fc from "fast-check";
import { expect, test } from "vitest";
import { rowCells } from "../../web/io/table-cells.js";
import { CellCursor } from "../../web/io/text/cell-cursor.js";
import { readPlainNumber } from "../../web/io/text/plain-number.js";
import { indexRows } from "../../web/io/text/row-index.js";
import { quiet, read, seeded } from "./support.js";

const encoder = new TextEncoder();

test("rows and cells are those of d3-dsv", () => {
  const inner = fc.string({ unit: fc.constantFrom(...'ab1 ,;\t"\n\r é😀'), maxLength: 6 });
  const cell = fc.oneof(
    fc.constant(""),
    inner.map((text) => `a${text}z`),
    fc.constantFrom('"', ",", '""'),
  );
  const rows = fc.array(fc.array(cell, { minLength: 1, maxLength: 5 }), { maxLength: 8 });
  fc.assert(
    fc.property(
      rows,
      fc.constantFrom(",", ";", "\t"),
      fc.constantFrom("\n", "\r\n", "\r"),
      (cells, separator, end) => {
        const format = dsvFormat(separator);
        const text = cells.map((row) => format.formatRow(row) + end).join("");
        const bytes = encoder.encode(text);
        const cursor = new CellCursor(bytes, separator);
        const found = Array.from(indexRows(bytes, separator, quiet), (start) => cursor.row(start));
        expect(found).toEqual(format.parseRows(text).filter((row) => row.some(Boolean)));
      },
    ),
    { seed: 1, numRuns: 1000 },
  );
});

test("numbers are those of Number(), to the last bit", () => {
  const random = seeded(2);
  const texts = [
    "0",
    "-0.0",
    "9007199254740.993",
    "4.9e-324",
    "1.7976931348623157e308",
    "0.5000000000000000555111512312578",
  ];
  for (let i = 0; i < 20_000; i++) {
    const value = (random() + random() / 2 ** 32 - 0.5) * 10 ** Math.floor(random() * 22 - 8);
    texts.push(String(value), value.toExponential(18), value.toFixed(1 + (i % 24)));
    // Exactly half way between two doubles.
    texts.push(`${2 ** 48 + Math.floor(random() * 2 ** 30)}.03125`);
  }
  const value = new Float64Array(1);
  const wrong = texts.filter((text) => {
    const end = readPlainNumber(new CellCursor(encoder.encode(`${text}\n`), ","), 0, 46, value, 0);
    return end !== text.length || !Object.is(value[0], Number(text));
  });
  expect(wrong).toEqual([]);
});

const spectrum = new URL("../../node_modules/csv-spectrum/", import.meta.url);
// The expected answer of location_coordinates has another telephone number than its file.
const cases = readdirSync(new URL("csvs", spectrum)).filter((name) => !name.startsWith("location"));

test.each(cases)("csv-spectrum: %s", async (name) => {
  const table = await read(readFileSync(new URL(`csvs/${name}`, spectrum)));
  const records = Array.from({ length: table.rowCount }, (_, row) =>
    Object.fromEntries(rowCells(table, row).map((cell, i) => [table.columns[i].name, cell])),
  );
  const expected = readFileSync(new URL(`json/${name.replace(/csv$/, "json")}`, spectrum), "utf8");
  expect(records).toEqual(JSON.parse(expected));
});
