// What the workbench asks once a table is clustered: other cuts, the dendrogram, profiles, searches.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { launchChromium } from "../../tests/support/chromium.js";
import { openPanel, waitForClusters } from "../../tests/support/page.js";
import { serve } from "../../tests/support/server.js";
import { loadNodeEngine } from "../../web/engine/load-node.js";
import { formatCount } from "../../web/model/format.js";
import type { Job } from "../../web/model/job.js";
import type { Settings } from "../../web/model/options.js";
import type { Cut } from "../../web/model/result.js";
import * as queries from "../../web/queries/index.js";
import { Session } from "../../web/session/session.js";
import { longestScript, openTab, timeDrop } from "../in-browser.js";
import { against, bestOf } from "../measure.js";
import { generate, toCsv } from "../shapes.js";
import type { BenchOptions, Figure } from "../suite.js";

const engine = loadNodeEngine();
const page = { first: 1, count: 20 };

/** The settings of an algorithm's fit (step 0), and of the re-cuts that follow it. */
const cuts: Record<string, (step: number) => Settings> = {
  mst: (step): Settings => ({ k: 20 + step }),
  genie: (step): Settings => ({ k: 20 + step }),
  lumbermark: (step): Settings => ({ k: 20 + step }),
  hybrid: (step): Settings => ({ detail: step }),
  hdbscan: (step): Settings => ({ minClusterSize: 200 + 50 * step }),
};

const questions: Record<string, (session: Session, job: Job) => Promise<unknown>> = {
  dendrogram: (session, job): Promise<unknown> => queries.dendrogram(session, job, 56),
  profiles: (session, job): Promise<unknown> => queries.profiles(session, job, page, 40),
  "cross with a column": (session, job): Promise<unknown> =>
    queries.crosstab(session, job, "x1", page),
  outliers: (session, job): Promise<unknown> => queries.outliers(session, job, 50),
  "search for rare text": (session, job): Promise<unknown> =>
    queries.searchRows(session, job, "3.1415"),
  "search for common text": (session, job): Promise<unknown> =>
    queries.searchRows(session, job, "1"),
  "search by condition": (session, job): Promise<unknown> =>
    queries.searchRows(session, job, "x1 > 2"),
  "sort by a column": (session, job): Promise<unknown> =>
    queries.sortRows(session, job, { by: 0, isDescending: true }),
};

function sourceOf(rows: number): Job["source"] {
  return { id: `${rows}`, data: new Blob([toCsv(generate("blobs", rows, 2))]) };
}

/** Runs `work` in a session that has read the source and done nothing else. */
async function withSession<T>(
  source: Job["source"],
  work: (session: Session) => Promise<T>,
): Promise<T> {
  const session = new Session((): typeof engine => engine);
  try {
    await Promise.all([session.engine(), session.data(source)]);
    return await work(session);
  } finally {
    session.destroy();
  }
}

/** A re-cut is timed as the page waits for it: the labels, and the colours that follow from them. */
async function recuts(
  session: Session,
  source: Job["source"],
  algorithm: string,
): Promise<[string, number, number][]> {
  const jobAt = (step: number): Job => ({
    source,
    settings: { algorithm, ...cuts[algorithm]!(step) },
  });
  const fit = await bestOf((): Promise<Cut> => queries.cut(session, jobAt(0)), 1);
  const slots = Int32Array.from(fit.value.sizes, (_, label): number => label - 1);
  const recut = async (job: Job): Promise<void> => {
    await queries.cut(session, job);
    await queries.colourSlots(session, job, fit.value.labels, slots, []);
  };
  let step = 0;
  const bySetting = await bestOf((): Promise<unknown> => recut(jobAt(++step)));
  const job = jobAt(step);
  const { source: from, target } = await queries.tree(session, job);
  const byHand = await bestOf((): Promise<unknown> => {
    const edge = from.length - 100 * ++step;
    return recut({
      ...job,
      edits: [{ source: from.at(edge)!, target: target.at(edge)!, cut: true }],
    });
  });
  return [
    ["re-cut", bySetting.seconds, fit.seconds],
    ["cut by hand", byHand.seconds, fit.seconds],
  ];
}

/** Each of these ends when its answer is on the page. */
function panelActs(tab: Page): Record<string, () => Promise<unknown>> {
  const press = async (panel: string, button: string, until: string): Promise<void> => {
    const opened = await openPanel(tab, panel);
    await opened.getByRole("button", { name: button, exact: true }).click();
    await opened.locator(until).first().waitFor();
  };
  return {
    "opening the dendrogram": async (): Promise<unknown> =>
      (await openPanel(tab, "Cut")).locator(".joints").waitFor(),
    "cutting by hand": async (): Promise<void> => {
      await tab.locator(".joints g:not(.cut)").last().dispatchEvent("click");
      await waitForClusters(tab, 21);
    },
    "opening the profiles": (): Promise<unknown> => press("Clusters", "Profiles", ".traits"),
    "selecting a cluster": (): Promise<unknown> =>
      press("Clusters", "Select Cluster 1", '.title [aria-pressed="true"]'),
    "sorting rows": (): Promise<unknown> =>
      press("Rows", "x1", ".row-table:not(.stale) [aria-sort]"),
    searching: async (): Promise<void> => {
      await tab.getByRole("searchbox").pressSequentially("1.5", { delay: 300 });
      await tab.locator(".row-table:not(.stale)").waitFor();
    },
  };
}

async function* longestScripts(file: string, shape: string): AsyncIterable<Figure> {
  const [site, browser] = [await serve({ isolated: true }), await launchChromium()];
  try {
    const tab = await openTab(browser, `${site.url}#v=1&algorithm=genie&k=20`);
    await timeDrop(tab, file);
    for (const [doing, act] of Object.entries(panelActs(tab))) {
      const { ms, cpuMs, origin } = await longestScript(tab, act);
      const detail = `${cpuMs.toFixed(0)} ms on the processor, in ${origin}`;
      yield { name: `Longest script while ${doing}, ${shape}: ms`, value: ms, detail, atMost: 50 };
    }
  } finally {
    await Promise.all([browser.close(), site.close()]);
  }
}

export default async function* ({
  size,
  only,
  scratch,
}: BenchOptions): AsyncIterable<Figure | string> {
  const rows = Math.round(1_000_000 * size);
  const [small, large] = [sourceOf(Math.round(rows / 10)), sourceOf(rows)];
  const shape = `${formatCount(rows)} x 2`;

  for (const algorithm of Object.keys(cuts)) {
    const name = (what: string): string => `${algorithm}, ${shape}: ${what} over the fit`;
    if (!only.test(name("re-cut")) && !only.test(name("cut by hand"))) continue;
    const times = await withSession(
      large,
      (session): ReturnType<typeof recuts> => recuts(session, large, algorithm),
    );
    for (const [what, seconds, fit] of times) {
      yield { name: name(what), value: seconds / fit, detail: against(seconds, fit), atMost: 0.1 };
    }
  }

  if (only.test("Longest script")) {
    const file = join(scratch, "analysis.csv");
    writeFileSync(file, await (large.data as Blob).text());
    yield* longestScripts(file, shape);
  }

  const name = (what: string): string =>
    `${what}, ${shape}: time over that for a tenth of the rows`;
  const asked = Object.entries(questions).filter(([what]): boolean => only.test(name(what)));
  if (asked.length === 0) return;
  const timeAll = (source: Job["source"]): Promise<number[]> =>
    withSession(source, async (session): Promise<number[]> => {
      const job = { source, settings: { algorithm: "genie", k: 20 } };
      await queries.cut(session, job);
      const seconds: number[] = [];
      for (const [, ask] of asked)
        seconds.push((await bestOf((): Promise<unknown> => ask(session, job), 5)).seconds);
      return seconds;
    });
  const [many, few] = [await timeAll(large), await timeAll(small)];
  for (const [at, [what]] of asked.entries()) {
    yield {
      name: name(what),
      value: many[at]! / few[at]!,
      detail: against(many[at]!, few[at]!),
      atMost: 13,
    };
  }
}
