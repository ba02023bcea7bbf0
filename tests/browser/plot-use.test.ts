import type { Page } from "playwright-core";
import { PNG } from "pngjs";
import { expect, test } from "vitest";
import { slotHex } from "../../web/views/palette.js";
import {
  downloadFrom,
  openPage,
  openPanel,
  pickFile,
  waitForClusters,
} from "../support/browser.js";
import { Ink, type Pixel } from "../support/ink.js";
import { placesOf, readInk, runOf, waitForPlot } from "../support/plot.js";
import { flowers, link, openFlowers, rowsOnScreen, run } from "./plot-support.js";

const soon = <T>(read: () => Promise<T>) => expect.poll(read, { timeout: 30_000 });
const tooltip = (page: Page) => soon(() => page.locator(".cp-tooltip").innerText());
const described = (page: Page) =>
  soon(() => page.getByRole("application").getAttribute("aria-label"));
const choose = (page: Page, name: string, label: string) =>
  page.getByRole("combobox", { name, exact: true }).selectOption({ label });

async function words(page: Page, layer: string): Promise<string[]> {
  await waitForPlot(page);
  return page.locator(`.cp-${layer} text`).allTextContents();
}

function middleOfLongestEdge(rows: Pixel[]): Pixel {
  const [a, b] = [rows[run.tree.source.at(-1)!]!, rows[run.tree.target.at(-1)!]!];
  return [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];
}

test("the mouse hovers, restores and cuts an edge, lassoes, zooms and pans", async () => {
  const page = await openFlowers();
  const { mouse } = page;
  const rows = await rowsOnScreen(page);
  await mouse.move(...rows[20]!);
  await tooltip(page).toBe(
    `Row 21\nCluster 2, 14 rows\nname: seed-1-2\nx: ${flowers[20]!.x}\ny: ${flowers[20]!.y}`,
  );

  await mouse.move(...middleOfLongestEdge(rows));
  await tooltip(page).toContain("Click to restore it");
  for (const clusters of [2, 3]) {
    await mouse.click(...middleOfLongestEdge(await rowsOnScreen(page)));
    await waitForClusters(page, clusters);
    await waitForPlot(page);
  }

  const places = await rowsOnScreen(page);
  const [x, y] = places[32]!;
  const reach = Math.hypot(places[41]![0] - x, places[41]![1] - y) * 1.6;
  await page.getByRole("button", { name: "Lasso" }).click();
  await mouse.move(x - reach, y);
  await mouse.down();
  for (const [dx, dy] of [
    [-1, 1],
    [1, 1],
    [1, -1],
    [-1, -1],
  ] as const)
    await mouse.move(x + dx * reach, y + dy * reach);
  await mouse.up();
  await described(page).toContain("10 rows are selected");
  const ink = await readInk(page);
  const opaque = placesOf(run, ink).at.map((pixel) => ink.at(pixel)[3] > 200);
  expect(opaque).toEqual(flowers.map((_, row) => row >= 32));
  await page.getByRole("button", { name: "10 rows selected" }).click();
  await page.getByRole("button", { name: "Lasso" }).click();

  // The row under the pointer stays there through a zoom, and follows a drag.
  const ticks = await words(page, "axes");
  await mouse.move(x, y);
  await mouse.wheel(0, -500);
  await soon(() => words(page, "axes")).not.toEqual(ticks);
  await mouse.down();
  await mouse.move(x + 90, y + 120, { steps: 3 });
  await mouse.up();
  await waitForPlot(page);
  await mouse.move(x + 91, y + 120);
  await tooltip(page).toContain("Row 33\n");
  await page.getByRole("button", { name: "Show everything" }).click();
  expect(await words(page, "axes")).toEqual(ticks);
});

test("the keyboard visits rows and edges, cuts, selects and zooms", async () => {
  const page = await openFlowers();
  const plot = page.getByRole("application");
  await described(page).toBe(
    "A plot of 42 rows. y against x. Cluster 1 has 18 rows; Cluster 2 has 14 rows; Cluster 3 has 10 rows.",
  );
  const xShown = async () =>
    Number(/x: (.*)/.exec(await page.locator(".cp-tooltip").innerText())?.[1]);
  await plot.press("ArrowLeft");
  await soon(xShown).not.toBeNaN();
  const first = await xShown();
  await plot.press("ArrowLeft");
  await soon(xShown).toBeLessThan(first);
  await plot.press("Enter");
  await described(page).toContain("1 row is selected");
  await plot.press("Escape");
  await described(page).not.toContain("selected");

  for (let edge = 0; edge < 3; edge++) await plot.press("e");
  await tooltip(page).toContain("Press Enter to cut it");
  await plot.press("Enter");
  await waitForClusters(page, 4);

  const ticks = await words(page, "axes");
  await plot.press("+");
  await plot.press("+");
  expect(await words(page, "axes")).not.toEqual(ticks);
  await plot.press("0");
  expect(await words(page, "axes")).toEqual(ticks);
});

test("on a phone a tap tells, a second tap acts, and two fingers zoom", async () => {
  const page = await openFlowers({ viewport: { width: 390, height: 800 }, hasTouch: true });
  await page.locator(".cp-frame").scrollIntoViewIfNeeded();
  const [x, y] = middleOfLongestEdge(await rowsOnScreen(page));
  await page.touchscreen.tap(x, y);
  await tooltip(page).toContain("Tap again to restore it");
  await page.touchscreen.tap(x, y);
  await waitForClusters(page, 2);

  const ticks = await words(page, "axes");
  const device = await page.context().newCDPSession(page);
  for (const [type, spread] of [
    ["touchStart", 20],
    ["touchMove", 40],
    ["touchMove", 80],
    ["touchEnd", 0],
  ] as const) {
    const touchPoints = spread ? [-1, 1].map((side) => ({ x: x + side * spread, y })) : [];
    await device.send("Input.dispatchTouchEvent", { type, touchPoints });
  }
  await soon(() => words(page, "axes")).not.toEqual(ticks);
});

test("axes, colours, labels and the theme change the plot, and the figure follows", async () => {
  const page = await openFlowers();
  expect(await words(page, "numbers")).toEqual(["1", "2", "3"]);
  await page.getByRole("button", { name: "Centres" }).click();
  await page.locator(".cp-centres").waitFor();
  expect(await words(page, "numbers")).toEqual(["1", "2", "3"]);
  await choose(page, "Label by", "name");
  await soon(() => words(page, "names")).toContain("seed-2-9");
  await choose(page, "Axes", "Tree");
  await soon(() => words(page, "lengths")).toContain(run.tree.weight.at(-1)!.toPrecision(3));
  await choose(page, "Axes", "Two columns");
  await choose(page, "Up", "class");
  await soon(() => words(page, "axes")).toEqual(expect.arrayContaining(["clay", "loam", "class"]));
  await choose(page, "Axes", "Automatic");
  await choose(page, "Colour by", "class");
  await page.getByRole("button", { name: "<b>sand</b> & grit, 10 rows" }).click();
  await described(page).toContain("Colours show class. 10 rows are selected.");
  await page.getByRole("button", { name: "10 rows selected" }).click();

  const panel = await openPanel(page, "Export");
  const svg = await downloadFrom(page, panel.getByRole("button", { name: "Figure (SVG)" }));
  const parsed = await page.evaluate((text) => {
    const root = new DOMParser().parseFromString(text, "image/svg+xml");
    return {
      strangers: root.querySelectorAll("parsererror, b").length,
      words: [...root.querySelectorAll("text")].map((element) => element.textContent),
      fills: [...root.querySelectorAll("svg svg [fill]")].map((mark) => mark.getAttribute("fill")),
      cuts: root.querySelectorAll("svg svg [stroke-dasharray]").length,
    };
  }, svg.text);
  expect(parsed).toMatchObject({
    strangers: 0,
    words: expect.arrayContaining(["clay (18)", "<b>sand</b> & grit (10)", "Cut edge", "seed-2-9"]),
    fills: [...run.cut.labels].map((label) => slotHex(label - 1, false)),
    cuts: 2,
  });
  const png = await downloadFrom(page, panel.getByRole("button", { name: "Figure (PNG)" }));
  const image = new Ink(PNG.sync.read(png.bytes));
  const pixels = new Uint32Array(Uint8Array.from(image.data).buffer);
  const [large, , small] = [0, 1, 2].map((slot) => {
    const wanted = Buffer.from(`${slotHex(slot, false).slice(1)}ff`, "hex").readUInt32LE();
    return pixels.filter((pixel) => pixel === wanted).length;
  });
  expect(small).toBeGreaterThan(10 * 100);
  expect(large).toBeGreaterThan(1.5 * small!);

  await page.emulateMedia({ colorScheme: "dark" });
  await soon(async () => {
    const ink = await readInk(page);
    return ink.hexAt(placesOf(run, ink).at[20]!);
  }).toBe(slotHex(1, true));
});

test("a crowd is shaded by its density, keeps its lone rows, and replays only when asked", async () => {
  // Two lattices of one size, the first with eight times the rows, and one row far from both.
  const lattice = (side: number, left: number) =>
    Array.from(
      { length: side * side },
      (_, i) => `${left + (i % side) / side},${Math.floor(i / side) / side}`,
    );
  const csv = ["x,y", ...lattice(340, 0), ...lattice(120, 2), "9,3"].join("\n");
  const crowd = await runOf(csv, { algorithm: "mst", k: 3, scale: "none" });
  const page = await openPage(`${link}&scale=none`);
  await waitForClusters(page);
  await pickFile(page, "crowd.csv", csv);
  await described(page).toContain("130,001 rows");
  const ink = await readInk(page);
  const { at } = placesOf(crowd, ink);
  const [dense, sparse] = [at[340 * 170 + 170]!, at[340 * 340 + 120 * 60 + 60]!];
  expect(
    [dense, sparse].map((pixel) =>
      Ink.nearest(
        ink.hexAt(pixel),
        [0, 1, 2].map((slot) => slotHex(slot, false)),
      ),
    ),
  ).toEqual([0, 1].map((slot) => slotHex(slot, false)));
  expect(ink.at(dense)[3]).toBeGreaterThan(1.3 * ink.at(sparse)[3]);
  expect(ink.at(at.at(-1)!)[3]).toBeGreaterThan(60);

  expect(await page.locator(".cp-caption").textContent()).toMatch(/^Press play/);
  await page.getByRole("button", { name: "Show the input" }).click();
  await soon(() => page.locator(".cp-caption").textContent()).toBe(crowd.trace.captions[0]);
  const panel = await openPanel(page, "Export");
  const svg = await downloadFrom(page, panel.getByRole("button", { name: "Figure (SVG)" }));
  expect(svg.text).toContain('href="data:image/png;base64,');
  expect(svg.bytes.length).toBeLessThan(1_000_000);
});
