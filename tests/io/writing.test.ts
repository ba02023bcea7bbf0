import { csvFormatRows, csvParseRows } from "d3-dsv";
import fc from "fast-check";
import { expect, test } from "vitest";
import { writeTable } from "../../web/io/write-table.js";
import { codesOf, labelled, lines, quiet, read, valuesOf } from "./support.js";

async function written(content: string | Uint8Array) {
  return Buffer.from(await (await labelled(await read(content))).blob.arrayBuffer()).toString();
}

test.each([
  ["x;y / 1,50;-2 / 1.000,0;3", "x;y;cluster / 1,50;-2;1 / 1.000,0;3;2"],
  ["x\ty\r / 1\t2\r / 3\t4\r", "x\ty\tcluster\r / 1\t2\t1\r / 3\t4\t2\r"],
  ['x  y /  1  "a b" / 22  c', 'x y cluster / 1 "a b" 1 / 22 c 2'],
  ['\ufeffa,b / "x, ""y""",1 / "z", 2', '\ufeffa,b,cluster / "x, ""y""",1,1 / "z", 2,2'],
  ["a,b,c / Red ,=1, 2 / b ,x", "a,b,c,cluster / Red ,'=1, 2,1 / b ,x,,2"],
  ["1,2 / 3,4", "x1,x2,cluster / 1,2,1 / 3,4,2"],
  [",a,a / 0,1,2 / 1,3", ",a,a,cluster / 0,1,2,1 / 1,3,,2"],
  ["Title / x,y, / 1,2, /  / 3,5, / Total,7,", "x,y,cluster / 1,2,1 / 3,5,2"],
  ["x,cluster / 1,7 / 3,8", "x,cluster,cluster_2 / 1,7,1 / 3,8,2"],
  ["a,b / b / c,b,a / a", "item1,item2,item3,cluster / a,b,,1 / b,,,2 / c,b,a,3 / a,,,4"],
])("%j is written as %j", async (input, output) => {
  expect(await written(lines(input))).toBe(lines(output));
});

test("labelled baskets can be read again", async () => {
  const text = lines("a,b / b / c,b,a / a / c,a");
  expect((await read(await written(text))).baskets).toEqual((await read(text)).baskets);
});

test("text in a code page comes out as UTF-8 that Excel can tell", async () => {
  const table = await read(Buffer.from("caf\xe9\n1\n", "latin1"), { encoding: "windows-1252" });
  const bytes = await (await labelled(table)).blob.arrayBuffer();
  expect(Buffer.from(bytes).toString()).toBe("\ufeffcafé,cluster\n1,1\n");
});

test("every would-be formula is defused, in the header and added columns too, and nothing else", async () => {
  const risky = ["=A1", "+cmd|x", "-1+2", "@SUM(1)", " =1", "\t=1", "-2.5e3*x", "=a,b", "-1-1"];
  const safe = ["-3.5", "+4", "-1e-5", "-5%", "-$3", "-", "a=b", "'=1"];
  const cells = [...risky, ...safe];
  const input = `=h,n\n${cells.map((cell, n) => `${/[,\s]/.test(cell) ? `"${cell}"` : cell},${n}`).join("\n")}`;
  const table = await read(input, { header: true, dataRow: 2 });
  const result = await writeTable(table, [{ name: "name", values: cells }], "csv", quiet);
  const expected = [...risky.map((cell) => `'${cell}`), ...safe];
  expect(csvParseRows(await result.blob.text())).toEqual([
    ["'=h", "n", "name"],
    ...expected.map((cell, n) => [cell, `${n}`, cell]),
  ]);
  expect(codesOf(result)).toEqual(["formula-cells"]);
});

test("added numbers take the file's decimal mark", async () => {
  const values = [0, 9, 10, 4294967295, -1, 0.25, Number.NaN];
  const table = await read(`x;y\n${"1,5;2\n".repeat(values.length)}`);
  const { blob } = await writeTable(table, [{ name: "v", values }], "csv", quiet);
  const added = (await blob.text())
    .split("\n")
    .slice(1, -1)
    .map((line) => line.split(";")[2]);
  expect(added).toEqual(["0", "9", "10", "4294967295", "-1", "0,25", ""]);
});

test("any cells come back unchanged and in order", async () => {
  const cell = fc
    .string({ unit: fc.constantFrom(...'a1,;." \n€'), maxLength: 5 })
    .map((text) => text.trim());
  const rows = fc.array(fc.tuple(fc.constant("k"), cell, cell), { minLength: 1, maxLength: 6 });
  const options = {
    separator: ",",
    decimal: ".",
    header: true,
    headerRow: 1,
    dataRow: 2,
    footerRows: 0,
    baskets: false,
  } as const;
  await fc.assert(
    fc.asyncProperty(rows, async (body) => {
      const table = await read(csvFormatRows([["a", "b", "c"], ...body]), options);
      const back = csvParseRows(await (await labelled(table)).blob.text());
      expect(back.slice(1)).toEqual(body.map((cells, row) => [...cells, `${row + 1}`]));
    }),
    { seed: 3, numRuns: 200 },
  );
});

test("a workbook keeps awkward text, times and percentages, past column Z", async () => {
  const texts = ["a<b>&amp;", "_x0041_", "bell\u0007", "two\nlines", "😀"];
  const more = Array.from({ length: 30 }, (_, i) => i + 0.5);
  const rows = texts.map((text, i) => [text, `2024-01-31 0${i}:30:00`, `${i}5%`, ...more]);
  const header = ["text", "at", "share", ...more.map((_, i) => `n${i}`)];
  const table = await read(csvFormatRows([header, ...rows]));
  const again = await read((await labelled(table, "xlsx")).blob);
  expect(valuesOf(again)).toMatchObject({ ...valuesOf(table), text: texts });
});

test("a table too large for a workbook is refused", async () => {
  const table = await read("1\n".repeat(1_048_576));
  await expect(labelled(table, "xlsx")).rejects.toMatchObject({ code: "too-large-for-xlsx" });
});
