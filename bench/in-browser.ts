// Timing the built page and widget in Chromium.
import { greatest, max } from "d3";
import type { Browser, Page } from "playwright-core";
import { waitForClusters } from "../tests/support/page.js";

export async function openTab(browser: Browser, url: string): Promise<Page> {
  const page = await browser.newPage({
    viewport: { width: 1440, height: 900 },
    serviceWorkers: "block",
    // Without the replay, the first frame is the coloured one.
    reducedMotion: "reduce",
  });
  page.setDefaultTimeout(1_800_000);
  // tsx names the functions that it compiles, those run in the page too.
  await page.addInitScript("globalThis.__name = (named) => named");
  await page.goto(url);
  return page;
}

/** Seconds, by the page's own clock, from its being given a file until the clusters are drawn. */
export async function timeDrop(page: Page, file: string): Promise<number> {
  await waitForClusters(page);
  const timing = await page.evaluateHandle((): { seconds: Promise<number> } => ({
    seconds: new Promise((resolve, reject): void => {
      const status = document.querySelector('[role="status"]')!;
      let start = 0;
      const watch = new MutationObserver((): void => {
        if (status.ariaBusy === "true") return;
        watch.disconnect();
        const alert = document.querySelector('[role="alert"]');
        if (alert) reject(new Error(alert.textContent));
        resolve((performance.now() - start) / 1000);
      });
      const begin = (): void => {
        start = performance.now();
        watch.observe(status, { attributes: true });
      };
      addEventListener("change", begin, { capture: true, once: true });
    }),
  }));
  await page.locator("#file").setInputFiles(file);
  return timing.evaluate(({ seconds }): Promise<number> => seconds);
}

/** Seconds from the start of a visit until a page, or the widget on it, has drawn its clusters. */
export async function timeOpening(page: Page, url: string): Promise<number> {
  await page.goto(url, { waitUntil: "commit" });
  return page.evaluate(async (): Promise<number> => {
    const status = (): string =>
      (document.querySelector("coppice-plot")?.shadowRoot ?? document).querySelector(
        '[role="status"]',
      )?.textContent ?? "";
    while (!/\d clusters?/.test(status()))
      await new Promise((resolve): unknown => setTimeout(resolve, 4));
    return performance.now() / 1000;
  });
}

/** Seconds from a widget's being added until its clusters are drawn. */
export function timeWidget(page: Page, attributes: Record<string, string>): Promise<number> {
  return page.evaluate(async (given): Promise<number> => {
    const start = performance.now();
    const widget = document.createElement("coppice-plot");
    for (const [name, value] of Object.entries(given)) widget.setAttribute(name, value);
    document.body.replaceChildren(widget);
    const says = (role: string): string =>
      widget.shadowRoot?.querySelector(`[role="${role}"]:not([aria-busy="true"])`)?.textContent ??
      "";
    while (!/\d clusters?/.test(says("status"))) {
      if (says("alert").trim()) throw new Error(says("alert"));
      await new Promise(requestAnimationFrame);
    }
    return (performance.now() - start) / 1000;
  }, attributes);
}

interface TraceEvent {
  name: string;
  pid: number;
  tid: number;
  /** In microseconds, by the clock and on the processor. */
  dur?: number;
  tdur?: number;
  args: { name?: string; data?: { url?: string; functionName?: string } };
}

export interface Script {
  ms: number;
  /** The most processor time that any one took, which other programs do not lengthen. */
  cpuMs: number;
  origin: string;
}

/** The longest stretch for which script held the main thread during `act`, from Chromium's trace. */
export async function longestScript(page: Page, act: () => Promise<unknown>): Promise<Script> {
  const browser = page.context().browser()!;
  await browser.startTracing(page, { categories: ["devtools.timeline", "v8.execute"] });
  await act();
  const events: TraceEvent[] = JSON.parse(String(await browser.stopTracing())).traceEvents;
  const threadOf = ({ pid, tid }: TraceEvent): string => `${pid} ${tid}`;
  const main = events.filter(({ args }): boolean => args.name === "CrRendererMain").map(threadOf);
  const kinds = [
    "FunctionCall",
    "RunMicrotasks",
    "EventDispatch",
    "FireAnimationFrame",
    "TimerFire",
  ];
  const scripts = events.filter(
    (event): boolean => kinds.includes(event.name) && main.includes(threadOf(event)),
  );
  const { name, dur, args } = greatest(scripts, ({ dur }): number => dur ?? 0)!;
  const cpuMs = max(scripts, ({ tdur }): number => tdur ?? 0)! / 1000;
  return { ms: dur! / 1000, cpuMs, origin: args.data?.functionName || name };
}
