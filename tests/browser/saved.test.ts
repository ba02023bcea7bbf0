import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { unpack } from "../../web/app/saved/container.js";
import {
  chooseAlgorithm,
  downloadedPartition,
  downloadFrom,
  openPage,
  pickFile,
  setNumber,
  useSite,
  waitForClusters,
} from "../support/browser.js";
import { serveForTest } from "../support/foreign-page.js";
import { blobsCsv, blobsPartition, columnOf } from "../support/tables.js";

const open = useSite();
const version1 = readFileSync("tests/fixtures/analyses/version-1.coppice");

async function linkOf(page) {
  await page.getByRole("button", { name: "Link to these settings" }).click();
  return new URL(await page.getByRole("textbox", { name: "Link" }).inputValue()).hash;
}

// Nine points on a line, at 0 1 2 3, 20 21 22 and 70 71, cut in two; then cut by hand between 3 and 20.
test("a file of version 1 opens with its labels, names and cuts made by hand, and saves again", async () => {
  const page = await open();
  await pickFile(page, "line.coppice", version1);
  await waitForClusters(page, 3);
  await page.getByText("1 edge was changed by hand").waitFor();
  const { text } = await downloadFrom(page, "Download CSV");
  expect(columnOf(text).join("")).toBe("111122233");
  expect(columnOf(text, "cluster_name").at(-1)).toBe("Far end");

  const saved = await downloadFrom(page, "Save analysis");
  expect(saved.name).toBe("line.coppice");
  const other = await open();
  await pickFile(other, "renamed", saved.bytes);
  await waitForClusters(other, 3);
  expect((await downloadFrom(other, "Download CSV")).text).toBe(text);
  expect(await other.getByText("finds other clusters").count()).toBe(0);
  await other.getByRole("button", { name: "Take back" }).click();
  await waitForClusters(other, 2);
});

test("work can be saved after its file has changed on disk", async () => {
  const folder = mkdtempSync(join(tmpdir(), "coppice-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const path = join(folder, "blobs.csv");
  writeFileSync(path, blobsCsv(200, 2));
  const page = await open();
  await page.locator("#file").setInputFiles(path);
  await waitForClusters(page, 2);
  await downloadFrom(page, "Save analysis");
  writeFileSync(path, blobsCsv(300, 3));
  const { bytes } = await downloadFrom(page, "Save analysis");
  expect(await (await unpack(new Blob([bytes]))).data.text()).toBe(blobsCsv(200, 2));
});

test("a damaged or newer file, or a bad link, replaces nothing", async () => {
  const page = await open();
  await pickFile(page, "blobs.csv", blobsCsv(200, 2));
  await waitForClusters(page, 2);
  const newer = Buffer.from(version1);
  newer.write("2", "Coppice analysis ".length);
  const attempts = [
    ["damaged", () => pickFile(page, "a.coppice", version1.subarray(0, -9))],
    ["newer Coppice", () => pickFile(page, "a.coppice", newer)],
    ["damaged", () => pickFile(page, "a.coppice", "x,y\n1,2\n3,4\n")],
    ["link cannot be used", () => page.goto(`${page.url()}#v=1&sample=iris&k=many`)],
  ];
  for (const [words, attempt] of attempts) {
    await attempt();
    await page.getByRole("alert").getByText(words).waitFor();
    await page.getByRole("button", { name: "Dismiss" }).click();
  }
  expect(await downloadedPartition(page)).toBe(blobsPartition(200, 2));
});

test("a link to a sample opens it with the same settings", async () => {
  const page = await open("#v=1&sample=rings&algorithm=mst&k=3");
  await setNumber(page, "Clusters", 5);
  await waitForClusters(page, 5);
  expect(new URL(page.url()).hash).toBe("");
  const other = await open(await linkOf(page));
  await waitForClusters(other, 5);
  await other.locator("#subject", { hasText: "Rings" }).waitFor();
});

test("a link made from a file holds its settings alone, and they wait for another file", async () => {
  const page = await open();
  await pickFile(page, "secret.csv", blobsCsv(200, 4));
  await chooseAlgorithm(page, "genie");
  await setNumber(page, "Clusters", 2);
  await waitForClusters(page, 2);
  const link = await linkOf(page);
  expect(link).toBe("#v=1&algorithm=genie&k=2");

  const other = await open(link);
  await other.getByText("holds settings and no data").waitFor();
  await pickFile(other, "mine.csv", blobsCsv(300, 9));
  await waitForClusters(other, 2);
  expect(await other.getByRole("combobox", { name: "Algorithm" }).inputValue()).toBe("genie");
});

test("a file that comes while the page is still starting gets the link's settings", async () => {
  const page = await openPage("about:blank");
  await page.route("**/assets/offline-*.js", () => {});
  await page.goto(`${(await serveForTest()).url}#v=1&algorithm=mst&k=7`);
  await pickFile(page, "blobs.csv", blobsCsv(300, 3));
  expect(await waitForClusters(page)).toBe(7);
});
