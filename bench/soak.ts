// Usage: npm run soak -- [rows] [link settings, such as algorithm=mst&k=20]
// Takes the largest table that Coppice accepts through the page, from the file to its labels.
import { strictEqual } from "node:assert";
import { appendFileSync, createReadStream, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { randomLcg, randomNormal } from "d3";
import { launchChromium } from "../tests/support/chromium.js";
import { waitForClusters } from "../tests/support/page.js";
import { serve } from "../tests/support/server.js";
import { formatCount } from "../web/model/format.js";
import { limits } from "../web/model/limits.js";
import { openTab, timeDrop } from "./in-browser.js";
import { formatSeconds } from "./measure.js";

const rows: number = Number(process.argv[2] ?? limits.rows);
const settings: string = process.argv[3] ?? "";
const groups = 20;

/** Row i is in group `i % groups`, and the groups are far apart. */
function writeGroups(file: string): void {
  const normal = randomNormal.source(randomLcg(1))();
  const near = (place: number): string => (30 * place + normal()).toFixed(6);
  let text = "x,y\n";
  for (let row = 0; row < rows; row++) {
    text += `${near(row % 5)},${near(Math.floor((row % groups) / 5))}\n`;
    if (text.length < 1 << 20 && row < rows - 1) continue;
    appendFileSync(file, text);
    text = "";
  }
}

async function checkLabels(file: string): Promise<void> {
  const labels: string[] = [];
  let row = -1;
  for await (const line of createInterface(createReadStream(file))) {
    if (row >= 0) {
      const label = line.slice(line.lastIndexOf(",") + 1);
      labels[row % groups] ??= label;
      strictEqual(label, labels[row % groups]);
    }
    row++;
  }
  strictEqual(row, rows);
  strictEqual(new Set(labels).size, groups);
}

const scratch = mkdtempSync(join(tmpdir(), "coppice-soak-"));
const [site, browser] = await Promise.all([serve({ isolated: true }), launchChromium()]);
try {
  const file = join(scratch, "points.csv");
  writeGroups(file);
  const page = await openTab(browser, site.url + (settings && `#v=1&${settings}`));
  const seconds = await timeDrop(page, file);
  const count = await waitForClusters(page);
  console.log(`${formatCount(rows)} x 2: ${count} clusters drawn in ${formatSeconds(seconds)}.`);
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: "Download CSV" }).click(),
  ]);
  await checkLabels(await download.path());
  console.log("Every downloaded row has its group's label.");
} finally {
  await Promise.all([browser.close(), site.close()]);
  rmSync(scratch, { recursive: true });
}
