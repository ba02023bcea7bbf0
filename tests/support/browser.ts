import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { afterAll, expect, onTestFinished } from "vitest";
import { launchChromium } from "./chromium.js";
import { downloadFrom, waitForClusters } from "./page.js";
import { type ServeOptions, serve } from "./server.js";
import { columnOf, partitionOf } from "./tables.js";

export * from "./page.js";
export * from "./server.js";

let browser: Promise<Browser> | undefined;

afterAll(async () => {
  await (await browser)?.close();
  browser = undefined;
});

/**
 * A page in a profile of its own, closed when the test ends. The test fails on any console error or
 * uncaught exception but those that match `allowErrors`. Service workers are off unless allowed.
 */
export async function openPage(
  url: string,
  { allowErrors, ...options }: BrowserContextOptions & { allowErrors?: RegExp } = {},
): Promise<Page> {
  browser ??= launchChromium();
  const context = await (await browser).newContext({
    viewport: { width: 1280, height: 800 },
    serviceWorkers: "block",
    ...options,
  });
  context.setDefaultTimeout(60_000);
  const errors: string[] = [];
  context.on("console", (message) => {
    if (message.type() === "error") errors.push(`${message.text()} ${message.location().url}`);
  });
  context.on("weberror", (error) => errors.push(String(error.error().stack)));
  onTestFinished(async () => {
    await context.close();
    expect(errors.filter((error) => !allowErrors?.test(error))).toEqual([]);
  });
  const page = await context.newPage();
  await page.goto(url);
  return page;
}

/** Serves the built site for the tests of a file. Each call of the result opens it, with its first sample drawn. */
export function useSite(options: ServeOptions = { isolated: true }) {
  const site = serve(options);
  afterAll(async () => (await site).close());
  return async (hash = "", pageOptions: Parameters<typeof openPage>[1] = {}): Promise<Page> => {
    const page = await openPage((await site).url + hash, {
      reducedMotion: "reduce",
      ...pageOptions,
    });
    await waitForClusters(page);
    return page;
  };
}

/** The partition in the file that "Download CSV" gives. */
export async function downloadedPartition(page: Page): Promise<string> {
  return partitionOf(columnOf((await downloadFrom(page, "Download CSV")).text));
}
