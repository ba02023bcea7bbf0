import { csvParse } from "d3";
import { expect, test } from "vitest";
import { downloadFrom, dropFile, useSite, waitForClusters } from "../support/browser.js";
import { columnOf, zipcodes } from "../support/tables.js";

const csv = zipcodes();
const builds = { threaded: useSite({ isolated: true }), single: useSite({ isolated: false }) };
let firstLabels: string | undefined;

test.each(Object.keys(builds))("zip codes are clustered on the %s build", async (build) => {
  const page = await builds[build]();
  await dropFile(page, "zipcodes.csv", csv);
  await page.getByText("42,049 rows", { exact: true }).waitFor();
  const count = await waitForClusters(page);
  await page.getByText("compared on latitude and longitude, in km").waitFor();
  const fetched = await page
    .workers()[0]
    .evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
  expect(fetched.filter((name) => name.includes(".wasm"))).toEqual([
    expect.stringContaining(build),
  ]);

  const { name, text } = await downloadFrom(page, "Download CSV");
  expect(name).toBe("zipcodes-clusters.csv");
  const lines = (file) => file.trim().split(/\r?\n/);
  const withoutLabels = lines(text).map((line) => line.slice(0, line.lastIndexOf(",")));
  expect(withoutLabels.join("\n") === lines(csv).join("\n")).toBe(true);

  const labels = columnOf(text);
  expect(count).toBeGreaterThan(1);
  expect(new Set(labels.filter((label) => label !== "0")).size).toBe(count);
  const rows = csvParse(text);
  const spots = rows.map(({ latitude, longitude }) => `${latitude} ${longitude}`);
  expect(new Set(spots.map((spot, row) => `${spot} ${labels[row]}`)).size).toBe(
    new Set(spots).size,
  );
  const labelOf = (zip) => rows.find((row) => row.zip_code === zip).cluster;
  expect(labelOf("10001")).toBe(labelOf("10002"));
  expect(labelOf("10001")).not.toBe(labelOf("96813"));

  firstLabels ??= labels.join();
  expect(labels.join() === firstLabels).toBe(true);
});
