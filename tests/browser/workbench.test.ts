import type { Locator, Page } from "playwright-core";
import { afterAll, beforeAll, expect, test } from "vitest";
import {
  chooseAlgorithm,
  openPage,
  openPanel,
  pickFile,
  type Site,
  serve,
  setNumber,
  waitForClusters,
} from "../support/browser.js";
import { plants, plantsCsv } from "../workbench/tables.js";

const patiently = { timeout: 60_000 };
let site: Site;
beforeAll(async () => {
  site = await serve({ isolated: true });
});
afterAll(() => site.close());

/** Groups of 50, 40, 30 and 20 rows from the left, about 18, 38 and 78 apart. */
const rows = plants([50, 40, 30, 20]).map((row) => ({
  ...row,
  x: row.x + [0, 0, 20, 80][row.group]!,
}));

async function openTable(csv: string, options: Parameters<typeof openPage>[1] = {}): Promise<Page> {
  const page = await openPage(`${site.url}#v=1&algorithm=mst&scale=none`, {
    reducedMotion: "reduce",
    ...options,
  });
  await pickFile(page, "plants.csv", csv);
  await page.getByText("plants.csv").first().waitFor({ state: "attached" });
  await waitForClusters(page);
  return page;
}

async function cutInto(page: Page, k: number): Promise<void> {
  await setNumber(page, "Clusters", k);
  await waitForClusters(page, k);
}

async function centreOf(locator: Locator): Promise<{ x: number; y: number }> {
  await locator.scrollIntoViewIfNeeded();
  const { x, y, width, height } = (await locator.boundingBox())!;
  return { x: x + width / 2, y: y + height / 2 };
}

/** Where the dendrogram's line must be to pass between its nth and next highest join. */
async function belowJoin(panel: Locator, nth: number): Promise<number> {
  const heights = await panel
    .locator(".joints circle")
    .evaluateAll((joins) =>
      joins.map((join) => join.getBoundingClientRect().y + 3).sort((a, b) => a - b),
    );
  return (heights[nth - 1]! + heights[nth]!) / 2;
}

test("the cut is chosen by mouse and keyboard, and edges are cut and restored by hand", async () => {
  const page = await openTable(plantsCsv(rows), { viewport: { width: 1280, height: 1100 } });
  await chooseAlgorithm(page, "hdbscan");
  const panel = await openPanel(page, "Cut");
  await panel.getByText("HDBSCAN does not cut at one height").waitFor();
  const line = panel.getByRole("slider", { name: "Cut height in the dendrogram" });
  const drag = async (nth: number) => {
    await expect.poll(() => panel.locator(".outdated").count(), patiently).toBe(0);
    const from = await centreOf(line.locator(".pill"));
    await page.mouse.move(from.x, from.y);
    await page.mouse.down();
    await page.mouse.move(from.x, await belowJoin(panel, nth), { steps: 4 });
  };

  await drag(1);
  await page.mouse.up();
  await waitForClusters(page, 2);
  expect(await page.getByRole("combobox", { name: "Algorithm" }).inputValue()).toBe("mst");
  await drag(3);
  await waitForClusters(page, 4);
  await page.mouse.up();

  const lengthLine = panel.getByRole("slider", { name: "Cut height among the edge lengths" });
  await lengthLine.press("ArrowUp");
  await waitForClusters(page, 3);
  expect(await line.getAttribute("aria-valuetext")).toBe("20: 3 clusters");
  await panel
    .getByText(/^2 edges are cut, 3\d.\d long or more. The longest that is kept is 1\d.\d/)
    .waitFor();

  await panel
    .locator(".joints g:not(.cut)", { hasText: "50 and 40 rows" })
    .locator("circle")
    .click();
  await waitForClusters(page, 4);
  await panel.getByText("The splits as a table").click();
  await panel.getByRole("button", { name: /^Restore the edge .* 120 and 20 rows/ }).click();
  await panel.getByText("2 changes made by hand").waitFor();
  await waitForClusters(page, 3);
  await panel.getByRole("button", { name: /^Take back: Cut/ }).click();
  await waitForClusters(page, 2);
  await panel.getByRole("button", { name: /^Take back: Restored/ }).click();
  await waitForClusters(page, 3);

  await panel.getByText("Highest at 4 clusters").waitFor();
  await panel
    .getByRole("slider", { name: "Number of clusters on the quality curve" })
    .press("ArrowRight");
  await waitForClusters(page, 4);

  // Whoever works by distance keeps doing so.
  await setNumber(page, "Cut above", 50);
  await waitForClusters(page, 2);
  await line.press("ArrowDown");
  await waitForClusters(page, 3);
  expect(await page.getByRole("spinbutton", { name: "Cut above" }).inputValue()).toBe("20");
});

test("on a phone the line follows a finger, and the page stays still", async () => {
  const page = await openTable(plantsCsv(rows), {
    viewport: { width: 390, height: 844 },
    hasTouch: true,
  });
  await cutInto(page, 2);
  const panel = await openPanel(page, "Cut");
  const from = await centreOf(panel.locator(".dendrogram .pill"));
  const to = { x: from.x, y: await belowJoin(panel, 3) };
  const chart = await centreOf(panel.locator(".dendrogram"));
  const finger = await page.context().newCDPSession(page);
  await finger.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [from] });
  for (const y of [(from.y + to.y) / 2, to.y]) {
    await finger.send("Input.dispatchTouchEvent", {
      type: "touchMove",
      touchPoints: [{ ...to, y }],
    });
  }
  await finger.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await waitForClusters(page, 4);
  expect(await centreOf(panel.locator(".dendrogram"))).toEqual(chart);
});

test("clusters are described, named, crossed with a column and screened for outliers", async () => {
  const markup = "<img src=x>";
  const stray = { x: 1, y: 9, soil: "clay", group: 0 };
  const page = await openTable(plantsCsv([...rows, stray]).replaceAll("clay", markup));
  await cutInto(page, 4);
  const panel = await openPanel(page, "Clusters");
  const cards = panel.locator(".cluster");
  await cards.first().getByText(`soil: mostly “${markup}”`).waitFor();
  expect(await cards.first().innerText()).toMatch(
    /51 rows · 36%.*Lower x.*In 90% of its rows, 0% of the others/s,
  );
  await cards
    .last()
    .getByText(/^Typical row/)
    .click();
  const typical =
    Number(
      (
        await cards
          .last()
          .getByText(/^Select row/)
          .innerText()
      ).slice(11),
    ) - 1;
  expect(rows[typical]!.group).toBe(3);
  expect(await cards.last().getByRole("cell").first().innerText()).toBe(String(rows[typical]!.x));

  // The named cluster is fourth, then second, and keeps its name and colour.
  const colourOf = (card: Locator) =>
    card.locator(".mark").evaluate((mark) => getComputedStyle(mark).fill);
  const colour = await colourOf(cards.last());
  await panel.getByLabel("Name of cluster 4").fill("<b>East</b>");
  await page.keyboard.press("Enter");
  await cutInto(page, 2);
  expect(await panel.getByLabel("Name of cluster 2").inputValue()).toBe("<b>East</b>");
  expect(await colourOf(cards.last())).toBe(colour);

  await panel.getByRole("button", { name: "Cross with a column" }).click();
  await panel.getByRole("columnheader", { name: "<b>East</b>" }).waitFor();
  const cells = await panel.getByRole("row", { name: markup }).getByRole("cell").allInnerTexts();
  expect(cells.map((cell) => cell.replace(/\s+/, " "))).toEqual(["38% 46", "–", "33% 46"]);

  await panel.getByRole("button", { name: "Outliers" }).click();
  const furthest = panel.locator(".row-link").first();
  expect(await furthest.innerText()).toBe("141");
  await furthest.click();
  const table = (await openPanel(page, "Rows")).getByRole("grid");
  await table.getByRole("gridcell", { name: markup }).waitFor();
  expect(await table.getByRole("rowheader").allInnerTexts()).toEqual(["141"]);
  expect(await page.locator("img[src=x]").count()).toBe(0);
});

test("search, the table and the plot share one selection", async () => {
  const page = await openTable(plantsCsv(rows));
  await cutInto(page, 4);
  const panel = await openPanel(page, "Rows");
  const listed = () => panel.getByRole("rowheader").allInnerTexts();
  const search = panel.getByRole("searchbox");
  await search.fill("SAND and cluster = 1");
  await expect.poll(listed, patiently).toEqual(["1", "11", "21", "31", "41"]);
  await panel.getByRole("rowheader", { name: "11" }).click();
  await panel.getByRole("button", { name: "4 selected" }).waitFor();
  await panel.getByRole("button", { name: "y", exact: true }).click();
  const byY = [1, 11, 21, 31, 41].sort((a, b) => rows[a - 1]!.y - rows[b - 1]!.y).map(String);
  await expect.poll(listed, patiently).toEqual(byY);
  await search.fill("no such text");
  await panel.getByText("No row matches.").waitFor();

  // A lasso about the right of the plot takes the last group, and replaces the search.
  await page.getByRole("button", { name: "Lasso" }).click();
  await page.locator('.cp-plot:not([aria-busy="true"])').waitFor();
  const box = (await page.locator(".cp-plot canvas").first().boundingBox())!;
  const corner = (x: number, y: number) =>
    page.mouse.move(box.x + x * box.width, box.y + y * box.height, { steps: 3 });
  await corner(0.7, 0.03);
  await page.mouse.down();
  for (const [x, y] of [
    [0.999, 0.03],
    [0.999, 0.97],
    [0.7, 0.97],
  ] as const)
    await corner(x, y);
  await page.mouse.up();
  await panel.getByRole("button", { name: "20 selected" }).waitFor();
  expect(await search.inputValue()).toBe("");
  await expect
    .poll(async () => (await listed()).every((row) => rows[+row - 1]!.group === 3), patiently)
    .toBe(true);
});

test("every row of a table too tall for any browser can be reached", async () => {
  const count = 1_300_000;
  const lines = Array.from({ length: count }, (_, i) => `${(i % 7) * 1.5},${(i % 11) * 1.5}\n`);
  const page = await openTable(`x,y\n${lines.join("")}`);
  const table = (await openPanel(page, "Rows")).getByRole("grid");
  const listed = async () =>
    (await table.getByRole("rowheader").allInnerTexts()).map((row) => +row.replaceAll(",", ""));
  const first = async () => (await listed())[0]!;

  await table.press("End");
  await expect.poll(async () => (await listed()).at(-1), patiently).toBe(count);
  const lastCells = () => table.getByRole("row").last().getByRole("gridcell").allInnerTexts();
  await expect
    .poll(async () => (await lastCells()).slice(1).join(), patiently)
    .toBe(lines.at(-1)!.trim());

  await table.evaluate((element) => element.scrollTo(0, element.scrollHeight / 2));
  await expect.poll(async () => Math.abs((await first()) - count / 2), patiently).toBeLessThan(100);
  const before = await first();
  await table.evaluate((element) => element.scrollBy(0, 3 * 28));
  await expect.poll(first, patiently).toBe(before + 3);
  expect((await listed()).length).toBeLessThan(30);
});
