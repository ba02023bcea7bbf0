import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { PNG } from "pngjs";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { serveForeignPage, serveForTest, threeGroups } from "../support/foreign-page.js";
import { type Browser, launch } from "./webdriver.js";

const browsers: Browser[] = [
  {
    name: "Firefox",
    driver: process.env.GECKODRIVER_PATH ?? "geckodriver",
    capabilities: { browserName: "firefox" },
  },
  {
    name: "WebKitGTK",
    driver: "WebKitWebDriver",
    env: { JSC_useSharedArrayBuffer: "1" },
    capabilities: {},
  },
];

describe.each(browsers)("$name", (browser) => {
  let page: Awaited<ReturnType<typeof launch>>;
  beforeAll(async () => {
    page = await launch(browser);
  });
  afterAll(() => page?.close());

  const soon = (expression: string) =>
    expect.poll(() => page.evaluate(expression), { timeout: 60_000 });
  const text = (selector: string, root = "document") =>
    soon(`${root}?.querySelector('${selector}')?.textContent`);
  const settled = '[role="status"][aria-busy="false"]';

  /** Waits for the first cluster's blue and the second's orange, and keeps the picture. */
  async function expectColours(name: string) {
    mkdirSync("test-results", { recursive: true });
    const scarcer = async () => {
      const picture = await page.screenshot();
      writeFileSync(`test-results/${browser.name}-${name}.png`, picture);
      const { data } = PNG.sync.read(picture);
      let [blue, orange] = [0, 0];
      for (let i = 0; i < data.length; i += 4) {
        blue += +(data[i + 2]! - data[i]! > 120);
        orange += +(data[i]! - data[i + 2]! > 160 && data[i + 1]! > 120);
      }
      return Math.min(blue, orange);
    };
    await expect.poll(scarcer, { timeout: 60_000, interval: 500 }).toBeGreaterThan(500);
  }

  test("the page clusters, takes a file, and brings it back offline with threads", async () => {
    const site = await serveForTest({ base: "/app/" });
    await page.goto(site.url);
    await text(settled).toMatch(/\d+ clusters/);
    await expectColours("page");
    await page.evaluate(`(() => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([${JSON.stringify(threeGroups)}], "mine.csv"));
      const input = document.querySelector('input[type="file"]');
      input.files = transfer.files;
      input.dispatchEvent(new Event("change", { bubbles: true }));
    })()`);
    await text("#subject").toMatch(/mine.csv\s+12 rows/);
    await text("[data-keeping=kept]").toMatch(/kept/);
    await text("footer").toMatch(/Works offline/);

    await site.close();
    await page.goto(`${site.url}?again`);
    await text("#subject").toMatch(/mine.csv\s+12 rows/);
    await text(settled).toMatch(/\d+ clusters?/);
    expect(await page.evaluate("crossOriginIsolated && typeof SharedArrayBuffer")).toBe("function");

    // The worker loads this panel's queries on demand.
    await page.evaluate(
      `[...document.querySelectorAll('[role="tab"]')].find((tab) => /Rows/.test(tab.textContent)).click()`,
    );
    await text('[role="tabpanel"]').toMatch(/r1[01]/);
  });

  test("the widget clusters on a page of another origin", async () => {
    const files = { "/rings.csv": readFileSync("public/samples/rings.csv") };
    const { url } = await serveForeignPage(
      '<coppice-plot src="rings.csv" algorithm="mst" k="3"></coppice-plot>',
      { files },
    );
    await page.goto(url);
    await text(settled, "document.querySelector('coppice-plot').shadowRoot").toMatch(
      /^\s*3 clusters/,
    );
    await expectColours("widget");
  });
});
