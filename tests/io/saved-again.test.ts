// Three real tables, saved again in every way that people save them, keep their labels.
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { csvParseRows, dsvFormat } from "d3-dsv";
import { zipSync } from "fflate";
import { parquetWriteBuffer } from "hyparquet-writer";
import { describe, expect, test } from "vitest";
import writeXlsxFile from "write-excel-file/universal";
import { cut } from "../../web/queries/clustering.js";
import { jobOf, session } from "../support/session.js";
import { inCodePage } from "./support.js";

type Rows = string[][];

function sample(name: string, step: number): Rows {
  const text = readFileSync(new URL(`../../public/samples/${name}.csv`, import.meta.url), "utf8");
  return csvParseRows(text).filter((_, row) => row % step === 0);
}

const isNumber = (cell: string) => /^-?\d+(\.\d+)?$/.test(cell);
const isWord = (cell: string) => cell !== "" && !isNumber(cell);
const typed = (cell: string) => (cell === "" ? null : isNumber(cell) ? +cell : cell);
const text = (rows: Rows, separator = ",") => `${dsvFormat(separator).formatRows(rows)}\n`;
const padded = (rows: Rows, ...cells: string[]) => rows[0].map((_, i) => cells[i] ?? "");
const records = ([names, ...rows]: Rows) =>
  rows.map((row) => Object.fromEntries(names.map((name, i) => [name, typed(row[i])])));
const grouped = (cell: string, locale: string) =>
  (+cell).toLocaleString(locale, { maximumFractionDigits: 12 });
const quoteAll = (rows: Rows) =>
  rows.map((row) => row.map((cell) => `"${cell.replaceAll('"', '""')}"`));

function changed(
  [names, ...rows]: Rows,
  which: (cell: string) => boolean,
  change: (cell: string, row: number) => string,
): Rows {
  return [
    names,
    ...rows.map((cells, row) => cells.map((cell) => (which(cell) ? change(cell, row) : cell))),
  ];
}

function withColumn([names, ...rows]: Rows, name: string, cell: (row: number) => string): Rows {
  return [[name, ...names], ...rows.map((cells, row) => [cell(row), ...cells])];
}

function totals(rows: Rows) {
  const sum = (i: number) => rows.slice(1).reduce((total, row) => total + +row[i], 0);
  return rows[0].map((_, i) => (i === 0 ? "Total" : Number.isNaN(sum(i)) ? "" : sum(i).toFixed(2)));
}

const ways: Record<string, (rows: Rows) => BlobPart | Promise<Blob>> = {
  semicolons: (rows) => text(rows, ";"),
  tabs: (rows) => text(rows, "\t"),
  spaces: (rows) =>
    quoteAll(rows)
      .map((row) => row.join(" ").replace(/"(-?[\d.]+)"/g, "$1"))
      .join("\n"),
  "decimal commas and thousands points": (rows) =>
    text(
      changed(rows, isNumber, (cell) => grouped(cell, "de")),
      ";",
    ),
  "decimal commas and thousands spaces": (rows) =>
    text(
      changed(rows, isNumber, (cell) => grouped(cell, "fr")),
      "\t",
    ),
  "thousands commas": (rows) => text(changed(rows, isNumber, (cell) => grouped(cell, "en"))),
  "Windows line ends": (rows) => text(rows).replaceAll("\n", "\r\n"),
  "old Mac line ends": (rows) => text(rows).replaceAll("\n", "\r"),
  "a byte-order mark": (rows) => `\ufeff${text(rows)}`,
  "UTF-16": (rows) => Buffer.from(`\ufeff${text(rows, "\t")}`, "utf16le"),
  "big-endian UTF-16": (rows) => Buffer.from(`\ufeff${text(rows)}`, "utf16le").swap16(),
  "Windows-1252": (rows) =>
    inCodePage(text(changed(rows, isWord, (cell) => `${cell} é€`)), "windows-1252"),
  "Windows-1251": (rows) =>
    inCodePage(text(changed(rows, isWord, (cell) => `${cell} ответ`)), "windows-1251"),
  "a sep= line": (rows) => `sep=;\n${text(rows, ";")}`,
  "title lines": (rows) => `Field season 2020, final\nBy the team\n\n${text(rows)}`,
  "padded title lines": (rows) =>
    text([padded(rows, "Report"), padded(rows, "Date:", "2020-05-01"), ...rows]),
  "a units row": (rows) =>
    text([rows[0], rows[3].map((cell) => (isNumber(cell) ? "mm" : "(text)")), ...rows.slice(1)]),
  "a row of questions": (rows) =>
    text([rows[0], rows[0].map((name) => `What is the ${name}?`), ...rows.slice(1)]),
  "a totals row": (rows) => text([...rows, totals(rows)]),
  "blank rows": (rows) =>
    text(rows.flatMap((row, i) => (i % 9 === 4 ? [row, padded(rows), []] : [row]))),
  "trailing separators": (rows) => text(rows.map((row) => [...row, "", ""])),
  "padded cells": (rows) =>
    quoteAll(rows)
      .map((row) => ` ${row.join(" , ").replace(/"([\w.-]*)"/g, "$1")} `)
      .join("\n"),
  "quoted cells": (rows) => quoteAll(rows).join("\n"),
  "each line in one cell": (rows) => text(rows.map((row) => [text([row]).trim()])),
  "repeated names": (rows) =>
    text(
      withColumn(
        withColumn(rows, "note", () => ""),
        "note",
        () => "",
      ),
    ),
  "other letter case and spacing": (rows) =>
    text(
      changed(rows, isWord, (cell, row) => (row % 7 === 3 ? `${cell.toUpperCase()}\u00a0` : cell)),
    ),
  "other Unicode forms": (rows) =>
    text(changed(rows, isWord, (cell, row) => `${cell}é`.normalize(row % 2 ? "NFD" : "NFC"))),
  "currency signs": (rows) => text(changed(rows, isNumber, (cell) => `${cell} €`)),
  "a column of dates": (rows) =>
    text(withColumn(rows, "seen", (row) => `${1 + (row % 9)}/${1 + (row % 5)}/2020`)),
  "row numbers": (rows) => text(withColumn(rows, "", String)),
  "earlier clusters": (rows) => text(withColumn(rows, "cluster", (row) => `${row % 4}`)),
  "error cells": (rows) =>
    text(
      changed(
        rows,
        (cell) => cell === "",
        (_, row) => ["#N/A", "#DIV/0!", "NA"][row % 3],
      ),
    ),
  "the columns reversed": (rows) => text(rows.map((row) => row.toReversed())),
  gzip: (rows) => gzipSync(text(rows)),
  zip: (rows) => zipSync({ "table.csv": Buffer.from(text(rows)) }),
  JSON: (rows) => JSON.stringify(records(rows), null, 1),
  "JSON Lines": (rows) =>
    records(rows)
      .map((record) => JSON.stringify(record))
      .join("\n"),
  xlsx: (rows) => writeXlsxFile([["Report"], [], ...rows.map((row) => row.map(typed))]).toBlob(),
  Parquet: ([names, ...rows]) =>
    parquetWriteBuffer({
      rowGroupSize: 50,
      columnData: names.map((name, i) => {
        const isText = rows.some((row) => isWord(row[i]));
        return {
          name,
          type: isText ? "STRING" : "DOUBLE",
          data: rows.map((row) => (isText ? row[i] || null : typed(row[i]))),
        };
      }),
    }),
};

async function labelsOf(content: BlobPart, settings = {}) {
  return [...(await cut(session, jobOf(new Blob([content]), { k: 3, ...settings }))).labels];
}

describe.each([
  ["penguins", sample("penguins", 2)],
  ["votes", sample("votes", 3)],
  ["airports", sample("airports", 25)],
])("%s", async (name, rows) => {
  const clean = await labelsOf(text(rows));

  test.each(Object.keys(ways))("%s", async (way) => {
    expect(await labelsOf(await ways[way](rows))).toEqual(clean);
  });

  // Without names, nothing says which column is a known class or a coordinate.
  test("no header", async () => {
    const settings = { votes: { exclude: ["x17"] }, airports: { metric: "haversine" } }[name];
    expect(await labelsOf(text(rows.slice(1)), settings)).toEqual(clean);
  });
});

test("percentages are the fractions that a spreadsheet shows so", async () => {
  const rows = sample("penguins", 2);
  const fractions = changed(rows, isNumber, (cell) => `${cell}e-2`);
  const percentages = changed(rows, isNumber, (cell) => `${cell}%`);
  expect(await labelsOf(text(percentages))).toEqual(await labelsOf(text(fractions)));
});
