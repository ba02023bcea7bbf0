import { parquetWriteBuffer } from "hyparquet-writer";
import readXlsxFile from "read-excel-file/universal";
import { afterAll, expect, test } from "vitest";
import writeXlsxFile from "write-excel-file/universal";
import {
  chooseAlgorithm,
  downloadFrom,
  openPage,
  openPanel,
  pickFile,
  serve,
  setNumber,
  waitForClusters,
} from "../support/browser.js";

const site = await serve();
afterAll(() => site.close());

async function open(name: string, content: string | Uint8Array) {
  const page = await openPage(site.url, { reducedMotion: "reduce" });
  await waitForClusters(page);
  await pickFile(page, name, content);
  return page;
}

async function lastCells(page) {
  await waitForClusters(page);
  const { text } = await downloadFrom(page, "Download CSV");
  return text
    .trim()
    .split("\n")
    .slice(1)
    .map((line) => line.at(-1))
    .join("");
}

test("columns, roles, missing codes and a second file can be changed", async () => {
  const rows = [
    "S1;0,5;1;<img src=x>",
    "S2;0,6;9;b",
    "S3;0,7;9,5;b",
    "S4;8,5;9,2;",
    "S5;0,8;-99;b",
  ];
  const page = await open("sites.csv", `Spring\nsample;depth;width;note\n${rows.join("\n")}\n`);
  const panel = await openPanel(page, "Data");
  await panel.getByText("5 rows, 4 columns").waitFor();
  await panel.getByRole("cell", { name: "<img src=x>" }).waitFor();
  expect(await panel.locator("li", { hasText: "note" }).textContent()).toContain("1 missing");
  expect(await panel.locator("li", { hasText: "depth" }).locator("rect").count()).toBeGreaterThan(
    1,
  );

  await chooseAlgorithm(page, "mst");
  await setNumber(page, "Clusters", 2);
  await panel.getByRole("checkbox", { name: "width" }).uncheck();
  expect(await lastCells(page)).toBe("11121");

  await panel.getByRole("button", { name: "Clear" }).click();
  await panel.getByRole("checkbox", { name: "width" }).check();
  await panel.getByRole("textbox", { name: "Missing codes" }).fill("-99");
  await page.keyboard.press("Enter");
  expect(await lastCells(page)).toBe("21110");

  await panel.getByRole("combobox", { name: "Role of width" }).selectOption("category");
  await panel.getByText("4 categories").waitFor();

  const buffer = Buffer.from("code,region\nS2,east\nS1,west\n");
  await panel.getByLabel("Second file").setInputFiles({ name: "more.csv", mimeType: "", buffer });
  await panel.getByText("2 of 5 rows found a match").waitFor();
  expect((await downloadFrom(page, "Download CSV")).text).toMatch(
    /^sample;depth;width;note;region;cluster\nS1;0,5;1;<img src=x>;west;/,
  );
});

test("a file that is ambiguous can be settled, and the earlier result stays meanwhile", async () => {
  const page = await open("prices.csv", "a;b\n1.234;5\n2.345;6\n980;7\n");
  await page.getByRole("alert").filter({ hasText: 'Line 2: "1.234"' }).waitFor();
  await waitForClusters(page);
  await page.getByRole("button", { name: "Adjust its settings" }).click();
  await page.getByRole("combobox", { name: "Decimal mark" }).selectOption(",");
  await page.getByText("980 to 2345").waitFor();
});

test("workbooks and Parquet are read, and a sheet can be chosen", async () => {
  const numbers = Array.from({ length: 3000 }, (_, i) => [i % 2 ? i / 7 : -i / 7, (i % 50) / 3]);
  const workbook = await writeXlsxFile([
    { sheet: "First", data: [["p"], [1], [2], [9]] },
    { sheet: "Second", data: [["u", "v"], ...numbers] },
  ]).toBlob();
  const page = await open("book.xlsx", new Uint8Array(await workbook.arrayBuffer()));
  const panel = await openPanel(page, "Data");
  await panel.getByText("3,000 rows, 2 columns").waitFor();
  const exports = await openPanel(page, "Export");
  const { bytes } = await downloadFrom(
    page,
    exports.getByRole("button", { name: "Labelled rows (Excel)" }),
  );
  const [{ data }] = await readXlsxFile(new Blob([bytes]));
  expect(data.slice(2).map((row) => row.slice(0, 2))).toEqual(numbers.slice(1));

  await openPanel(page, "Data");
  await panel.getByRole("combobox", { name: "Sheet" }).selectOption("First");
  await panel.getByText("3 rows, 1 column").waitFor();

  const columnData = [{ name: "w", data: [1.5, 2.5, 9.5, 9.75] }];
  await pickFile(page, "w.parquet", new Uint8Array(parquetWriteBuffer({ columnData })));
  await panel.getByText("4 rows, 1 column").waitFor();
});
