import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { afterAll, expect, onTestFinished } from "vitest";
import { launchChromium } from "./chromium.js";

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
