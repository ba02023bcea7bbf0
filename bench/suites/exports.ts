// What follows a fit: re-cuts of the tree algorithms, scores and exports, each beside that fit.
import { loadNodeEngine } from "../../web/engine/load-node.js";
import { exportFormats } from "../../web/model/exports.js";
import { formatCount } from "../../web/model/format.js";
import type { Job } from "../../web/model/job.js";
import type { Settings } from "../../web/model/options.js";
import { agreement, cut, exported, scores } from "../../web/queries/index.js";
import { Session } from "../../web/session/session.js";
import { against, bestOf } from "../measure.js";
import { generate, toCsv } from "../shapes.js";
import type { BenchOptions, Figure } from "../suite.js";

type Work = (session: Session, job: Job) => Promise<unknown>;

/** Each algorithm with the parameter that its slider moves, and where that starts. */
const sliders: [algorithm: string, parameter: string, start: number][] = [
  ["hdbscan", "minClusterSize", 500],
  ["lumbermark", "k", 20],
  ["genie", "k", 20],
];

const afterwards: [name: string, work: Work][] = [
  ["scores", scores],
  ["agreement with a column", (session, job) => agreement(session, job, "depth")],
  ...exportFormats.map(({ name }): [string, Work] => [
    `export as ${name}`,
    (session, job) => exported(session, job, name),
  ]),
];

/** Blobs that can pass for places, with a column of few values. */
function places(rows: number): Blob {
  const lines = toCsv(generate("blobs", rows, 2))
    .trim()
    .split("\n")
    .slice(1);
  return new Blob([`lat,lon,depth\n${lines.map((line, row) => `${line},${row % 7}\n`).join("")}`]);
}

export default async function* ({ size, only }: BenchOptions): AsyncIterable<Figure> {
  const engine = loadNodeEngine();
  const session = new Session(() => engine);
  session.task.threads = 1;
  const rows = Math.round(1_000_000 * size);
  const shape = `${formatCount(rows)} x 2`;
  let sources = 0;
  const jobOf = (data: Job["source"]["data"], settings: Settings): Job => ({
    source: { id: `${++sources}`, data },
    settings,
  });

  const blobs = generate("blobs", rows, 2);
  for (const [algorithm, parameter, start] of sliders) {
    const name = `${algorithm}, ${shape}: a re-cut as a share of the fit`;
    if (!only.test(name)) continue;
    const fit = await bestOf(async (): Promise<Job> => {
      const job = jobOf(blobs, { algorithm, [parameter]: start });
      await cut(session, job);
      return job;
    });
    let value = start;
    const again = await bestOf(
      () => cut(session, { ...fit.value, settings: { algorithm, [parameter]: ++value } }),
      5,
    );
    const detail = against(again.seconds, fit.seconds);
    yield { name, value: again.seconds / fit.seconds, detail, atMost: 0.1 };
  }

  const wanted = afterwards.filter(([name]): boolean => only.test(name));
  if (wanted.length === 0) return;
  const settings: Settings = { algorithm: "lumbermark", k: 20 };
  const seconds: number[][] = [];
  for (const count of [Math.round(rows / 10), rows]) {
    const job = jobOf(places(count), settings);
    const times = [(await bestOf(() => cut(session, job), 1)).seconds];
    for (const [, work] of wanted)
      times.push((await bestOf(() => work(session, job), 3, 3)).seconds);
    seconds.push(times);
  }
  session.destroy();
  const [[, ...few], [fit, ...many]] = seconds as [number[], [number, ...number[]]];
  for (const [at, [name]] of wanted.entries()) {
    const [small, large] = [few[at]!, many[at]!];
    yield {
      name: `${name}, ${shape}: times the reading and fit`,
      value: large / fit,
      detail: against(large, fit),
    };
    yield {
      name: `${name}: time at ten times the rows`,
      value: large / small,
      detail: against(large, small),
      atMost: 13,
    };
  }
}
