import type { BrowserContextOptions, Page } from "playwright-core";
import { afterAll } from "vitest";
import { openPage, pickFile, serve, waitForClusters } from "../support/browser.js";
import { placesOf, runOf, waitForPlot } from "../support/plot.js";

const site = await serve();
afterAll(() => site.close());
export const link = `${site.url}#v=1&algorithm=mst&k=3`;

/** Three sunflowers of 18, 14 and 10 rows, whose rows all stand well apart. */
export const flowers = [
  { size: 18, x: 0, y: 0, soil: "clay" },
  { size: 14, x: 17, y: 5, soil: "loam" },
  { size: 10, x: 6, y: 13, soil: "<b>sand</b> & grit" },
].flatMap(({ size, x, y, soil }, flower) =>
  Array.from({ length: size }, (_, i) => ({
    name: `seed-${flower}-${i}`,
    x: +(x + Math.sqrt(i + 0.5) * Math.cos(2.4 * i + flower)).toFixed(3),
    y: +(y + Math.sqrt(i + 0.5) * Math.sin(2.4 * i + flower)).toFixed(3),
    soil,
  })),
);
export const csv = `name,x,y,class\n${flowers.map((row) => Object.values(row).join()).join("\n")}\n`;
export const run = await runOf(csv, { algorithm: "mst", k: 3 });

export async function showFlowers(page: Page): Promise<Page> {
  await waitForClusters(page);
  await pickFile(page, "flowers.csv", csv);
  await page.getByText("flowers.csv").first().waitFor();
  await waitForClusters(page, 3);
  await waitForPlot(page);
  return page;
}

export async function openFlowers(options: BrowserContextOptions = {}): Promise<Page> {
  return showFlowers(await openPage(link, { reducedMotion: "reduce", ...options }));
}

/** Each row's place in the window, while the plot is not zoomed. */
export async function rowsOnScreen(page: Page): Promise<[number, number][]> {
  const box = (await page.locator(".cp-frame").first().boundingBox())!;
  return placesOf(run, box).at.map(([x, y]) => [box.x + x, box.y + y]);
}
