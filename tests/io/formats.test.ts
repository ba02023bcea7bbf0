import { gzipSync } from "node:zlib";
import { unzipSync, zipSync } from "fflate";
import { parquetWriteBuffer } from "hyparquet-writer";
import readXlsxFile from "read-excel-file/universal";
import { describe, expect, test } from "vitest";
import writeXlsxFile from "write-excel-file/universal";
import { sheetsOf } from "../../web/io/formats/workbook.js";
import { parseTable } from "../../web/io/read-table.js";
import { rowCells } from "../../web/io/table-cells.js";
import { cancelled } from "../../web/model/errors.js";
import { limits } from "../../web/model/limits.js";
import { codesOf, inCodePage, labelled, quiet, read, valuesOf } from "./support.js";

const xy = { x: [1.5, 2], y: [3, null] };

describe("JSON", () => {
  test.each([
    ["records", '[{"x":1.5,"y":3},{"x":2}]'],
    ["lines", '{"x":1.5,"y":3}\r\n\r\n{"y":null,"x":2}'],
    ["lines below a comment", '// exported today\r{"x":1.5,"y":3}\r{"x":2}'],
    ["records under a key", '{"count":2,"tags":["a"],"rows":[{"x":1.5,"y":3},{"x":2}]}'],
    ["lists", '[["x","y"],\n[1.5,3],\n[2,null]]'],
    ["a list for each column", '{"x":[1.5,2],"y":[3,null]}'],
    ["columns beside a title", '{"title":"May","x":[1.5,2],"y":[3,null]}'],
    ["records deep in an answer", '{"meta":{"n":2},"result":{"rows":[{"x":1.5,"y":3},{"x":2}]}}'],
    ["pandas' columns", '{"x":{"0":1.5,"1":2},"y":{"0":3,"1":null}}'],
    ["pandas' split", '{"columns":["x","y"],"index":[0,1],"data":[[1.5,3],[2,null]]}'],
    ["Python's NaN", '[{"x":1.5,"y":3},{"x":2,"y":NaN}]'],
    ["numbers in quotes", '\ufeff [{"x":"1.5","y":"3"},{"x":"2","y":""}]'],
  ])("%s", async (_, text) => {
    expect(valuesOf(await read(text))).toEqual(xy);
  });

  test("nested fields and lists of numbers become columns", async () => {
    const table = await read(
      '[{"at":{"a":1},"v":[5,6],"t":["p"]},{"at":{"a":2},"v":[7,8],"t":[]}]',
    );
    expect(valuesOf(table)).toEqual({
      "at.a": [1, 2],
      "v.1": [5, 7],
      "v.2": [6, 8],
      t: ['["p"]', "[]"],
    });
  });

  test("keys that could be rows or columns have a notice", async () => {
    const table = await read('{"Ann":{"x":1.5},"Bo":{"x":2}}');
    expect(valuesOf(table)).toEqual({ id: ["Ann", "Bo"], x: [1.5, 2] });
    expect(codesOf(table)).toEqual(["json-keys"]);
  });

  test("lists of items are baskets, as they are where pandas saves them as CSV", async () => {
    const lists = [["milk", "tea"], ["tea"], ["jam", "milk", "tea"], ["jam"], ["tea", "jam"]];
    const records = [...lists, ...lists].map((items, id) => ({ id, items }));
    const printed = records.map(({ id, items }) => `${id},"['${items.join("', '")}']"\n`);
    for (const text of [JSON.stringify(records), `id,items\n${printed.join("")}`]) {
      const { baskets, rowCount } = await read(text);
      expect([rowCount, baskets.names]).toEqual([10, ["jam", "milk", "tea"]]);
    }
  });

  test("GeoJSON points give latitude and longitude", async () => {
    const feature = (n: number) => ({
      properties: { n },
      geometry: { type: "Point", coordinates: [100 + n, n] },
    });
    const table = await read(
      JSON.stringify({ type: "FeatureCollection", features: [feature(1), feature(5)] }),
    );
    expect(valuesOf(table)).toEqual({ n: [1, 5], latitude: [1, 5], longitude: [101, 105] });
  });

  test("an empty record is still a row, and a long identifier keeps its digits", async () => {
    const { blob } = await labelled(
      await read('[{"id":123456789012345678,"x":1},{},{"id":2,"x":3}]'),
    );
    expect((await blob.text()).split("\n").slice(1, -1)).toEqual([
      "123456789012345678,1,1",
      "null,,2",
      "2,3,3",
    ]);
  });

  test("a broken line is named", async () => {
    await expect(read('{"x":1}\n{"x":2}\n{"x":\n')).rejects.toThrow(/^Line 3 is not valid JSON/);
  });

  test("a header in brackets is not JSON", async () => {
    expect(valuesOf(await read("[x],[y]\n1,2\n"))).toEqual({ "[x]": [1], "[y]": [2] });
  });
});

describe("a workbook", async () => {
  const day = { value: new Date(Date.UTC(2024, 0, 31)), format: "dd/mm/yyyy" };
  const rows = [
    [1.234, "007", day],
    [2.345, "12", null],
    [3, "1,5", day],
  ];
  const workbook = await writeXlsxFile([
    { sheet: "Read me", data: [["Collected in May"]] },
    { sheet: "Data", data: [["x", "typed", "day"], ...rows] },
    { sheet: "Other", data: [["z"], [1], [5]] },
  ]).toBlob();

  test("opens on its first table, and names the other sheets", async () => {
    const table = await read(workbook);
    expect(valuesOf(table)).toEqual({
      x: [1.234, 2.345, 3],
      typed: [7, 12, 1.5],
      day: [+day.value, null, +day.value],
    });
    expect(table.files[0].reading).toMatchObject({
      sheet: "Data",
      sheets: ["Read me", "Data", "Other"],
    });
    expect(codesOf(table)).toEqual(["other-sheets"]);
  });

  test("gives any sheet, by name or number", async () => {
    expect(valuesOf(await read(workbook, { sheet: "other" }))).toEqual({ z: [1, 5] });
    expect(valuesOf(await read(workbook, { sheet: "3" }))).toEqual({ z: [1, 5] });
    await expect(read(workbook, { sheet: "Nope" })).rejects.toThrow(
      '"Read me", "Data" and "Other"',
    );
  });

  test("comes back the same from its own export", async () => {
    const table = await read(workbook);
    const again = await read((await labelled(table, "xlsx")).blob);
    expect(valuesOf(again)).toEqual({ ...valuesOf(table), cluster: ["1", "2", "3"] });
  });

  test("tells true numbers from those typed as German text", async () => {
    const book = await writeXlsxFile([
      ["a", "b", "c"],
      [1.234, "3.750", "39,1"],
      [2.345, "4.125", "40,25"],
    ]).toBlob();
    expect(valuesOf(await read(book))).toEqual({
      a: [1.234, 2.345],
      b: [3750, 4125],
      c: [39.1, 40.25],
    });
  });

  test("has the values that read-excel-file finds", async () => {
    const formats = ["0.00", '#,##0 "days"', "[Red]0.0%", "d-mmm-yy", "[$-409]m/d/yy h:mm AM/PM;@"];
    const cells = formats.map((format) => ({ value: 45_000.25, format }));
    const book = await writeXlsxFile([
      [...cells, true, null, " a & <b> 😀 "],
      [],
      [null, -1e-9],
    ]).toBlob();
    const [ours] = sheetsOf(unzipSync(new Uint8Array(await book.arrayBuffer())), quiet);
    const [{ data }] = await readXlsxFile(book);
    const { rows } = ours.read();
    expect(data.map((row, i) => row.map((_, j) => rows[i]?.[j] ?? null))).toEqual(data);
  });

  /** One row of cells with prefixes and no addresses, in a sheet that follows a hidden one. */
  function bookOf(cells: string, settings = "") {
    const link = (id: string) =>
      `<Relationship Id="${id}" Type="/${id}" Target="../xl/${id}.xml"/>`;
    const sheet = (row: string) =>
      `<worksheet><row>${row}</row></worksheet>`.replace(/<\/?/g, "$&x:");
    const parts = {
      workbook2: `<w>${settings}<sheet name="Old" state="hidden" r:id="a"/><sheet name="R&amp;D" r:id="b"/></w>`,
      sharedStrings:
        "<s><si><r><t>東</t></r><r><t>京&#128512;</t></r><rPh><t>トウ</t></rPh></si></s>",
      styles:
        '<s><cellStyleXfs><xf numFmtId="14"/></cellStyleXfs><cellXfs><xf numFmtId="0"/><xf numFmtId="22"/><xf numFmtId="46"/></cellXfs></s>',
      a: sheet("<c><v>1</v></c>"),
      b: sheet(cells),
    };
    return zipSync({
      ...Object.fromEntries(
        Object.entries(parts).map(([name, xml]) => [
          `xl/${name.toLowerCase()}.xml`,
          Buffer.from(xml),
        ]),
      ),
      "_rels/.rels": Buffer.from(
        '<r><Relationship Type="/officeDocument" Target="xl/workbook2.xml"/></r>',
      ),
      "xl/_rels/workbook2.xml.rels": Buffer.from(`<r>${Object.keys(parts).map(link).join("")}</r>`),
    });
  }

  // The values are those that openpyxl reads.
  test.each([
    ['<c t="s"><v>0</v></c>', "東京😀", ""],
    ['<c t="inlineStr"><v>x</v><is><t>a\r\nb</t></is></c>', "a\nb", ""],
    ['<c t="inlineStr"><is><r><t>_x00</t></r><r><t>41_</t></r></is></c>', "_x0041_", ""],
    ['<c t="str"><f>A2</f><v>a&amp;b</v></c>', "a&b", ""],
    ["<c><f>1-1</f><v>0</v></c>", "0", ""],
    ['<c s="1"><v>15</v></c>', "1900-01-15", ""],
    ['<c s="1"><v>1.5</v></c>', "1904-01-02 12:00:00", '<workbookPr date1904="1"/>'],
    ['<c s="1"><v>0.354166666666666</v></c>', "08:30:00", ""],
    ['<c s="2"><v>1.25</v></c>', "30:00:00", ""],
  ])("has %j read as %j", async (cell, text, settings) => {
    const table = await read(bookOf(cell, settings), { header: false });
    expect([table.files[0].reading.sheet, ...rowCells(table, 0)]).toEqual(["R&D", text]);
  });

  test("has no value for an error, or for a formula that was never worked out", async () => {
    const cells =
      '<c t="e"><v>#REF!</v></c><c><f>1+1</f></c><c><f>1+1</f><v>0</v></c><c><v>0</v></c>';
    const table = await read(bookOf(cells, '<calcPr fullCalcOnLoad="1"/>'), { header: false });
    expect(rowCells(table, 0)).toEqual(["", "", "", "0"]);
    expect(table.notices[1].message).toContain(
      "2 formulas have no saved value, first in row 1, column 2",
    );
  });

  test("that is cut short says so", async () => {
    await expect(read(workbook.slice(0, 900))).rejects.toMatchObject({ code: "damaged-file" });
  });
});

test("Parquet keeps long integers, times and 32-bit floats as they were written", async () => {
  const file = parquetWriteBuffer({
    columnData: [
      { name: "id", type: "INT64", data: [123456789012345678n, 2n] },
      { name: "at", type: "TIMESTAMP", data: [new Date(Date.UTC(2024, 0, 31, 8)), null] },
      { name: "x", type: "FLOAT", data: [0.1, 2.5] },
    ],
  });
  const { blob } = await labelled(await read(file));
  expect(await blob.text()).toBe(
    "id,at,x,cluster\n123456789012345678,2024-01-31 08:00:00,0.1,1\n2,,2.5,2\n",
  );
});

test.each([
  ["windows-1252", "Größe"],
  ["windows-1252", "à 5 €"],
  ["windows-1251", "Иванов"],
  ["windows-1250", "Białystok"],
])("%s is told from the one word %s", async (encoding, word) => {
  const bytes = inCodePage(`name,the length\n${word},1\nnorth,2\nsouth of the river,3\n`, encoding);
  expect(valuesOf(await read(bytes)).name[0]).toBe(word);
});

test("an encoding can be given", async () => {
  const bytes = Uint8Array.of(0xf5, 10, 49, 10);
  expect((await read(bytes, { encoding: "windows-1251" })).columns[0].name).toBe("х");
  expect((await read(bytes, { encoding: "latin2" })).columns[0].name).toBe("ő");
  await expect(read(bytes, { encoding: "runes" })).rejects.toMatchObject({
    code: "invalid-option",
  });
});

test.each([
  [Uint8Array.of(0x89, 80, 78, 71, 13, 10), "a picture"],
  [Uint8Array.of(0xd0, 0xcf, 0x11, 0xe0, 0xa1), "Save it as CSV or xlsx"],
  ["<!DOCTYPE html><p>Sign in", "a web page"],
  [new Uint8Array(500), "binary file"],
  [gzipSync("x\n1\n".repeat(999)).subarray(0, 30), "cut short"],
  [zipSync({ "a.csv": new Uint8Array(1), "b.csv": new Uint8Array(1) }), '"a.csv" and "b.csv"'],
  [zipSync({ "content.xml": new Uint8Array(1), mimetype: new Uint8Array(1) }), "not an xlsx"],
  ['{"scale":[1,2],"values":[1,2,3]}', "several lists"],
  [" \n\n,,\n", "empty"],
])("what is not a table is named (%#)", async (content, words) => {
  await expect(read(content)).rejects.toThrow(words);
});

describe("limits", () => {
  test("a file that is too large is refused unread", async () => {
    const blob = Object.defineProperty(new Blob(["x"]), "size", { value: limits.bytes + 1 });
    await expect(parseTable(blob, {}, quiet)).rejects.toMatchObject({ code: "file-too-large" });
  });

  test("too many rows", async () => {
    const bytes = Buffer.alloc(2 * (limits.rows + 1), "1\n");
    await expect(parseTable(bytes, {}, quiet)).rejects.toMatchObject({ code: "too-many-rows" });
  });

  test("too many columns", async () => {
    const line = (count: number) => `${"1.5,".repeat(count - 1)}2\n`;
    expect((await read(line(limits.columns))).columns.length).toBe(limits.columns);
    await expect(read(line(limits.columns + 1))).rejects.toMatchObject({
      code: "too-many-columns",
    });
  });

  test("reading reports its progress, and stops when told", async () => {
    const fractions: number[] = [];
    const report = (stage: string, fraction: number) => {
      if (stage === "Reading cells" && fractions.push(fraction) > 2) throw cancelled();
    };
    const reading = parseTable(new Blob(["1,2\n".repeat(50_000)]), {}, report);
    await expect(reading).rejects.toMatchObject({ code: "cancelled" });
    expect(fractions[2]).toBeGreaterThan(fractions[1]);
  });
});
