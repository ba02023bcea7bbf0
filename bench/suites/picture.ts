// Placing rows on a plane, and how long the plot holds the main thread while it is used.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { launchChromium } from "../../tests/support/chromium.js";
import { serve } from "../../tests/support/server.js";
import { loadNodeEngine } from "../../web/engine/load-node.js";
import { formatCount } from "../../web/model/format.js";
import type { Settings } from "../../web/model/options.js";
import type { Layout, Picture } from "../../web/model/picture.js";
import { picture } from "../../web/queries/index.js";
import { Session } from "../../web/session/session.js";
import { longestScript, openTab, timeDrop } from "../in-browser.js";
import { against, bestOf, canImport, runPeer, type Timed } from "../measure.js";
import { generate, type Sample, toCsv } from "../shapes.js";
import type { BenchOptions, Figure } from "../suite.js";

const engine = loadNodeEngine();

/** On one thread, once the points and any tree that it needs are there. */
async function timePicture(
  data: Sample,
  settings: Settings,
  layout: Layout,
): Promise<Timed<Picture>> {
  const session = new Session((): typeof engine => engine);
  session.task.threads = 1;
  const job = { source: { id: "rows", data }, settings: { algorithm: "mst", ...settings } };
  try {
    await (layout.kind === "tree" ? session.clustered(job) : session.prepared(job));
    return await bestOf((): Promise<Picture> => picture(session, job, layout));
  } finally {
    session.destroy();
  }
}

async function* components({
  python,
  scratch,
  size,
  only,
}: BenchOptions): AsyncIterable<Figure | string> {
  if (!canImport(python, "sklearn")) {
    yield `principal components, as ${python} cannot import sklearn`;
    return;
  }
  const file = join(scratch, "rows.bin");
  for (const [fullRows, columns] of [
    [1000, 10],
    [1_000_000, 3],
    [100_000, 10],
    [20_000, 64],
    [10_000, 384],
  ] as const) {
    const rows = Math.max(1000, Math.round(fullRows * size));
    const name = `Principal components, ${formatCount(rows)} x ${columns}: times as fast as scikit-learn`;
    if (!only.test(name)) continue;
    const data = generate("blobs", rows, columns);
    writeFileSync(file, data.values);
    const ours = await timePicture(data, {}, { kind: "projection" });
    const theirs = runPeer<{ seconds: number; share: number }>(python, "projection.py", [
      file,
      `${columns}`,
    ]);
    const share = Number(/(\d+)% of the variance/.exec(ours.value.sentence)![1]) / 100;
    if (Math.abs(share - theirs.share) > 0.01)
      throw new Error(`${name}: the shares of variance differ.`);
    yield {
      name,
      value: theirs.seconds / ours.seconds,
      detail: against(ours.seconds, theirs.seconds),
    };
  }
}

async function* growth({ size, only }: BenchOptions): AsyncIterable<Figure> {
  const categories = (rows: number): Sample => {
    const { values, dimensions } = generate("uniform", rows, 20);
    return { values: values.map((value): number => Math.floor(4 * value)), dimensions };
  };
  const points = (rows: number): Sample => generate("blobs", rows, 2);
  const layouts: [string, (rows: number) => Sample, Settings, Layout][] = [
    ["Two columns placed", points, {}, { kind: "auto" }],
    ["Tree laid out", points, {}, { kind: "tree" }],
    ["Categories placed", categories, { metric: "hamming" }, { kind: "projection" }],
  ];
  const rows = Math.round(1_000_000 * size);
  for (const [what, make, settings, layout] of layouts) {
    const name = `${what}, ${formatCount(rows)} rows: times the time of a tenth of them`;
    if (!only.test(name)) continue;
    const few = await timePicture(make(Math.round(rows / 10)), settings, layout);
    const many = await timePicture(make(rows), settings, layout);
    yield {
      name,
      value: many.seconds / few.seconds,
      detail: against(many.seconds, few.seconds),
      atMost: 13,
    };
  }
}

function usesOf(page: Page): Record<string, () => Promise<unknown>> {
  const { mouse, keyboard } = page;
  const choose = (name: string, label: string): Promise<unknown> =>
    page.getByRole("combobox", { name, exact: true }).selectOption({ label });
  const drag = async (corners: [number, number][]): Promise<void> => {
    await page.getByRole("application").hover();
    await mouse.down();
    for (const [x, y] of corners) await mouse.move(x, y, { steps: 8 });
    await mouse.up();
  };
  return {
    playing: async (): Promise<void> => {
      await page.getByRole("button", { name: "Play", exact: true }).click();
      await page.locator(".cp-caption", { hasText: "Round 4" }).waitFor();
      await page.getByRole("button", { name: "Show the result" }).click();
    },
    lassoing: async (): Promise<void> => {
      await keyboard.down("Shift");
      await drag([
        [1200, 200],
        [400, 200],
        [400, 600],
      ]);
      await keyboard.up("Shift");
      await page.getByRole("button", { name: "selected" }).waitFor();
    },
    "colouring and labelling": async (): Promise<void> => {
      await choose("Colour by", "x1");
      await choose("Label by", "x2");
      await page.locator(".cp-ramp").waitFor();
    },
    "zooming and panning": async (): Promise<void> => {
      await drag([[600, 300]]);
      for (let turn = 0; turn < 10; turn++) await mouse.wheel(0, -100);
    },
    "showing the tree": async (): Promise<void> => {
      await choose("Axes", "Tree");
      await page.locator(".cp-lengths").waitFor({ state: "attached" });
    },
  };
}

async function* responsiveness({ scratch, size, only }: BenchOptions): AsyncIterable<Figure> {
  const rows = Math.round(1_000_000 * size);
  const nameOf = (doing: string): string =>
    `Longest script of the plot while ${doing}, ${formatCount(rows)} x 2: ms`;
  if (!only.test(nameOf(""))) return;
  const file = join(scratch, "points.csv");
  writeFileSync(file, toCsv(generate("blobs", rows, 2)));
  const [site, browser] = await Promise.all([serve({ isolated: true }), launchChromium()]);
  try {
    const page = await openTab(browser, `${site.url}#v=1&algorithm=mst&k=20`);
    await timeDrop(page, file);
    for (const [doing, use] of Object.entries(usesOf(page))) {
      const { ms, cpuMs, origin } = await longestScript(page, async (): Promise<void> => {
        await use();
        await page.locator('.cp-stage .cp-plot[aria-busy="false"]').waitFor();
      });
      const detail = `${cpuMs.toFixed(0)} ms on the processor, in ${origin}`;
      yield { name: nameOf(doing), value: ms, detail, atMost: 50 };
    }
  } finally {
    await Promise.all([browser.close(), site.close()]);
  }
}

export default async function* (options: BenchOptions): AsyncIterable<Figure | string> {
  yield* components(options);
  yield* growth(options);
  yield* responsiveness(options);
}
