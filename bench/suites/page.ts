// The page and the widget in Chromium, beside the command line; and how long they hold the main thread.
import { execFileSync } from "node:child_process";
import { copyFileSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import type { Browser, Locator, Page } from "playwright-core";
import { launchChromium } from "../../tests/support/chromium.js";
import { openPanel, waitForClusters } from "../../tests/support/page.js";
import { type Site, serve } from "../../tests/support/server.js";
import { formatCount } from "../../web/model/format.js";
import { longestScript, openTab, timeDrop, timeOpening, timeWidget } from "../in-browser.js";
import { against, bestOf } from "../measure.js";
import { generate, toCsv } from "../shapes.js";
import type { BenchOptions, Figure } from "../suite.js";

type Settings = Record<string, string>;

const command: string = join(import.meta.dirname, "../../dist/lib/cli/main.js");
const byTree: Settings = { algorithm: "mst", k: "20", scale: "none" };
const linkTo = (settings: Settings): string => `#${new URLSearchParams({ v: "1", ...settings })}`;

async function timeCommand(file: string, settings: Settings, threads: number): Promise<number> {
  const options = { ...settings, threads, format: "labels", output: `${file}.labels` };
  const flags = Object.entries(options).map(([name, value]): string => `--${name}=${value}`);
  const run = (): unknown =>
    execFileSync(process.execPath, [command, file, ...flags], { stdio: "pipe" });
  return (await bestOf(run)).seconds;
}

/** The best of a few runs, each in a new tab. */
async function inNewTabs(
  browser: Browser,
  url: string,
  time: (page: Page) => Promise<number>,
): Promise<number> {
  const times: number[] = [];
  await bestOf(
    async (): Promise<void> => {
      const page = await openTab(browser, url);
      times.push(await time(page));
      await page.close();
    },
    3,
    12,
  );
  return Math.min(...times);
}

/** Moves the pointer from the middle of `target`, by so many pixels. */
async function sweep(
  target: Locator,
  [right, down]: [number, number],
  isDrag: boolean,
): Promise<void> {
  const { mouse } = target.page();
  const { x, y, width, height } = (await target.boundingBox())!;
  await mouse.move(x + width / 2, y + height / 2);
  if (isDrag) await mouse.down();
  await mouse.move(x + width / 2 + right, y + height / 2 + down, { steps: 30 });
  if (isDrag) await mouse.up();
  await waitForClusters(target.page());
}

async function* responsiveness(page: Page, file: string, about: string): AsyncIterable<Figure> {
  const acts: Record<string, () => Promise<unknown>> = {
    loading: (): Promise<number> => timeDrop(page, file),
    "dragging k": (): Promise<void> =>
      sweep(page.getByRole("slider", { name: "Clusters" }), [100, 0], true),
    hovering: (): Promise<void> => sweep(page.locator(".cp-plot"), [300, 150], false),
    "dragging the cut": async (): Promise<void> =>
      sweep((await openPanel(page, "Cut")).getByRole("slider").first(), [0, -30], true),
    scrolling: async (): Promise<void> => {
      await (await openPanel(page, "Rows")).getByRole("row").nth(3).hover();
      for (let turn = 0; turn < 30; turn++) await page.mouse.wheel(0, 400 * 1.3 ** turn);
    },
  };
  for (const [doing, act] of Object.entries(acts)) {
    const { ms, cpuMs, origin } = await longestScript(page, act);
    const detail = `in ${origin}; none over ${Math.ceil(cpuMs)} ms on the processor`;
    yield { name: `Longest script while ${doing}, ${about}: ms`, value: ms, detail, atMost: 50 };
  }
}

/** A first visit, with nothing cached, until the opening sample is drawn. */
async function* openings(
  browser: Browser,
  [plain, isolated]: Site[],
  only: RegExp,
  scratch: string,
): AsyncIterable<Figure> {
  const file = join(scratch, "meadow.csv");
  copyFileSync(join(import.meta.dirname, "../../public/samples/meadow.csv"), file);
  for (const [shell, url, threads] of [
    ["Page", plain!.url, 1],
    ["Page", isolated!.url, availableParallelism()],
    ["Widget", `${plain!.url}sample.html`, 1],
  ] as const) {
    const name = `${shell}, first result, threads ${threads}: times the command's time`;
    if (!only.test(name)) continue;
    const ours = await inNewTabs(
      browser,
      "about:blank",
      (page): Promise<number> => timeOpening(page, url),
    );
    const theirs = await timeCommand(file, {}, threads);
    yield { name, value: ours / theirs, detail: against(ours, theirs) };
  }
}

export default async function* ({ scratch, size, only }: BenchOptions): AsyncIterable<Figure> {
  const files: Record<string, string> = {
    "/host.html": '<!doctype html><script src="coppice.js"></script><body>',
    "/sample.html":
      '<!doctype html><script async src="coppice.js"></script><coppice-plot src="samples/meadow.csv"></coppice-plot>',
  };
  const sites: [Site, Site] = [await serve({ files }), await serve({ files, isolated: true })];
  const browser = await launchChromium();
  const file = join(scratch, "points.csv");
  try {
    yield* openings(browser, sites, only, scratch);
    for (const fullRows of [1000, 100_000, 1_000_000]) {
      const rows = Math.max(1000, Math.round(fullRows * size));
      const shape = `${formatCount(rows)} x 2`;
      files["/points.csv"] = toCsv(generate("blobs", rows, 2));
      writeFileSync(file, files["/points.csv"]);
      const atMost = fullRows === 1_000_000 ? 2.5 : undefined;
      const runs = [
        ["Page", byTree, 1],
        ["Page", byTree, availableParallelism()],
        ["Page", {}, availableParallelism()],
        ["Widget", byTree, 1],
      ] as [string, Settings, number][];
      for (const [shell, settings, threads] of runs) {
        const name = `${shell}, ${shape}, ${settings.algorithm ?? "default"}, threads ${threads}: times the command's time`;
        if (!only.test(name)) continue;
        const { url } = sites[threads > 1 ? 1 : 0];
        const ours = await (shell === "Page"
          ? inNewTabs(
              browser,
              url + linkTo(settings),
              (page): Promise<number> => timeDrop(page, file),
            )
          : inNewTabs(
              browser,
              `${url}host.html`,
              (page): Promise<number> => timeWidget(page, { src: "points.csv", ...settings }),
            ));
        const theirs = await timeCommand(file, settings, threads);
        yield { name, value: ours / theirs, detail: against(ours, theirs), atMost };
      }
      if (atMost && only.test("Longest script")) {
        yield* responsiveness(await openTab(browser, sites[1].url + linkTo(byTree)), file, shape);
      }
    }
  } finally {
    await Promise.all([browser, ...sites].map((open): Promise<void> => open.close()));
  }
}
