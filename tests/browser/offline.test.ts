import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import writeXlsx from "write-excel-file/node";
import {
  chooseAlgorithm,
  downloadFrom,
  openPage,
  pickFile,
  type ServeOptions,
  setNumber,
  waitForClusters,
} from "../support/browser.js";
import { serveForTest, threeGroups } from "../support/foreign-page.js";

const still = { reducedMotion: "reduce" } as const;
const withWorker = { ...still, serviceWorkers: "allow" } as const;

const subject = (page: Page) => page.locator("#subject strong").textContent();
const keeping = (page: Page, state: string) =>
  page.locator(`[data-keeping=${state}]`).waitFor({ state: "attached" });
const press = (page: Page, name: string) => page.getByRole("button", { name }).click();

async function open(page: Page, name: string, content: string | Uint8Array = threeGroups) {
  await pickFile(page, name, content);
  await page.locator("#subject").getByText(name).waitFor();
  await waitForClusters(page);
}

/** Makes a result that no default gives. */
async function work(page: Page, name: string, k = 5) {
  await waitForClusters(page);
  await open(page, name);
  await chooseAlgorithm(page, "mst");
  await waitForClusters(page, 3);
  await setNumber(page, "Clusters", k);
  await waitForClusters(page, k);
}

async function expectWork(page: Page, name: string, k = 5) {
  await waitForClusters(page, k);
  expect(await subject(page)).toBe(name);
}

async function reloadBy(page: Page, button: string) {
  await Promise.all([page.waitForEvent("load"), press(page, button)]);
}

test("without headers: one thread at first, threads afterwards, and everything offline", async () => {
  const site = await serveForTest({ base: "/some/path/" });
  const page = await openPage(site.url, withWorker);
  const urls: string[] = [];
  page.context().on("request", (request) => urls.push(request.url()));
  await work(page, "first.csv");
  expect(await page.evaluate("crossOriginIsolated")).toBe(false);
  await page.getByText("Works offline").waitFor();
  await keeping(page, "kept");

  await site.close();
  urls.splice(0, urls.length, ...urls.filter((url) => !url.includes(".wasm")));
  await page.reload();
  await expectWork(page, "first.csv");
  expect(await page.evaluate("crossOriginIsolated")).toBe(true);
  expect(urls.filter((url) => url.includes(".wasm"))).toEqual([
    expect.stringContaining("threaded"),
  ]);

  const cells = threeGroups
    .trim()
    .split("\n")
    .map((line) => line.split(",").map((value) => ({ value })));
  await open(page, "second.xlsx", await writeXlsx(cells).toBuffer());
  expect((await downloadFrom(page, "Download CSV")).text).toMatch(/^r11,21,1,\d/m);
  await page.goto(`${site.url}#v=1&sample=votes&algorithm=mst&k=7`);
  await waitForClusters(page, 7);
  await page.goto(`${site.url}how-it-works.html#mst`);
  await waitForClusters(page, 3);
  expect(urls.filter((url) => !url.startsWith(site.url) && !/^(blob|data):/.test(url))).toEqual([]);
});

test("an update waits for the user's word, and costs no tab its work", async () => {
  const next = mkdtempSync(join(tmpdir(), "coppice-next-"));
  onTestFinished(() => rmSync(next, { recursive: true }));
  const env = { ...process.env, NODE_ENV: "production" };
  execFileSync("node_modules/.bin/vite", ["build", "--outDir", next, "--minify", "false"], { env });
  const isNext = async (page: Page) => {
    const script = await page.locator("script[type=module]").getAttribute("src");
    return readdirSync(join(next, "assets")).some((name) => script!.endsWith(name));
  };

  const options: ServeOptions = { base: "/app/" };
  const site = await serveForTest(options);
  const page = await openPage(site.url, withWorker);
  await work(page, "mine.csv");
  await page.getByText("Works offline").waitFor();
  const other = await page.context().newPage();
  await other.goto(site.url);
  await work(other, "other.csv", 4);

  options.root = next;
  await page.evaluate(
    "navigator.serviceWorker.ready.then((worker) => worker.update()).then(() => {})",
  );
  await page.getByText("A new version of Coppice is ready").waitFor();
  await page.reload();
  await expectWork(page, "mine.csv");
  expect(await isNext(page)).toBe(false);

  await reloadBy(page, "Update now");
  await expectWork(page, "mine.csv");
  expect(await isNext(page)).toBe(true);

  // The other tab loads a part of the former version, which the server no longer has.
  await other.getByText("updated in another tab").waitFor();
  await press(other, "Embed");
  await other.getByRole("dialog").getByRole("button", { name: "Close" }).click();
  await reloadBy(other, "Update now");
  await expectWork(other, "other.csv", 4);
});

test("one button forgets the work, and later changes do not bring it back", async () => {
  const page = await openPage((await serveForTest()).url, still);
  await work(page, "secret.csv");
  await press(page, "Forget my work");
  await keeping(page, "forgotten");
  await setNumber(page, "Clusters", 6);
  await waitForClusters(page, 6);
  await page.reload();
  await waitForClusters(page);
  expect(await subject(page)).toBe("Meadow");
  const stored = await page.evaluate(`(async () => {
    const done = (request) => new Promise((resolve) => request.onsuccess = () => resolve(request.result));
    const database = await done(indexedDB.open((await indexedDB.databases())[0].name));
    return done(database.transaction("work").objectStore("work").count());
  })()`);
  expect(stored).toBe(0);
});

test("blocked storage gets a message, and a reload asks first", async () => {
  const page = await openPage("about:blank", withWorker);
  await page.addInitScript(() => {
    for (const name of ["indexedDB", "localStorage", "sessionStorage"]) {
      Object.defineProperty(globalThis, name, {
        get() {
          throw new DOMException("Access is denied.", "SecurityError");
        },
      });
    }
    Object.defineProperty(navigator, "hardwareConcurrency", { value: 2 });
  });
  await page.goto((await serveForTest()).url);
  await page.getByText("storage is blocked").waitFor();
  await work(page, "mine.csv");
  await press(page, "Reload to use every core");
  await page.getByRole("button", { name: "Reload anyway" }).waitFor();
  await expectWork(page, "mine.csv");
});

test("full storage gets a message, and leaves the page and the earlier work whole", async () => {
  const site = await serveForTest();
  const page = await openPage("about:blank", still);
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Storage.overrideQuotaForOrigin", {
    origin: new URL(site.url).origin,
    quotaSize: 200_000,
  });
  await page.goto(site.url);
  await work(page, "small.csv");
  await keeping(page, "kept");
  await open(
    page,
    "large.csv",
    threeGroups.replace(/^r/gm, () => `r${randomBytes(40_000).toString("hex")}`),
  );
  await page.getByText("storage is full").waitFor();
  await page.reload();
  await expectWork(page, "small.csv");
});

test("installed, it opens the file that it is launched with", async () => {
  const page = await openPage("about:blank", still);
  await page.addInitScript((text) => {
    const files = [{ getFile: async () => new File([text], "launched.csv") }];
    const setConsumer = (consume: (launch: unknown) => void) => consume({ files });
    Object.defineProperty(globalThis, "launchQueue", { value: { setConsumer } });
  }, threeGroups);
  await page.goto((await serveForTest()).url);
  await waitForClusters(page);
  expect(await subject(page)).toBe("launched.csv");
});
