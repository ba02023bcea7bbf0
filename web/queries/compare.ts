import type { Job } from "../model/job.js";
import type { Candidate, Quality, Variant } from "../model/scores.js";
import { handOver } from "../session/query.js";
import type { Session } from "../session/session.js";
import { cut } from "./clustering.js";
import { colourSlots } from "./continuity.js";
import { agreement, quality } from "./scores.js";

/**
 * What other settings make of the job's rows, coloured like the clusters on show (`labels` by row,
 * `slots` by label) and set against `column` if there is one.
 */
export async function candidate(
  session: Session,
  { source }: Job,
  variant: Variant,
  labels: Int32Array,
  slots: Int32Array,
  column: string | undefined,
): Promise<Candidate> {
  const job: Job = { source, ...variant };
  const { memo } = await session.prepared(job);
  const clusters = await cut(session, job);
  const key = JSON.stringify(["scores", variant]);
  if (!memo.has(key)) memo.set(key, await quality(session, job));
  return handOver({
    clusters: { labels: clusters.labels, sizes: clusters.sizes, cut: clusters.cut },
    slots: await colourSlots(session, job, labels, slots, []),
    quality: memo.get(key) as Quality,
    agreement: column === undefined ? undefined : await agreement(session, job, column),
  });
}

/** The adjusted Rand index of each labelling with each. */
export async function agreements(
  session: Session,
  job: Job,
  ...labellings: Int32Array[]
): Promise<number[][]> {
  const { call } = await session.prepared(job);
  const table = labellings.map((): number[] => labellings.map((): number => 1));
  for (const [i, a] of labellings.entries()) {
    for (const [j, b] of labellings.slice(0, i).entries()) {
      table[i]![j] = table[j]![i] = call((core): number => core.adjustedRand(a, b));
    }
  }
  return table;
}
