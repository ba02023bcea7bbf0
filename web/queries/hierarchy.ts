import { algorithmNamed } from "../algorithms/index.js";
import { trialSampleSize } from "../engine/workspace.js";
import { CoppiceError } from "../model/errors.js";
import type { Branch, Dendrogram, QualityCurve, Trial } from "../model/hierarchy.js";
import type { Job } from "../model/job.js";
import { pickValues } from "../model/parameters.js";
import type { Session } from "../session/session.js";

/** After this long `qualityCurve` answers with what it has, so that a re-cut never waits for it all. */
const qualitySliceMs = 150;

export async function dendrogram(
  session: Session,
  job: Job,
  mostTips: number,
): Promise<Dendrogram> {
  const { call, dataset, result } = await session.clustered(job);
  const branches = call((core, run): Branch[] => core.mainBranches(run, dataset, result, mostTips));
  const isCondensed = branches.length === 2 * mostTips - 1 && dataset.distinctRows() > mostTips;
  return { branches, isCondensed };
}

/**
 * Scores `trial` on the job's points, for k from 2 to `mostK`. `_turn` only tells one asking from
 * the next, for a caller that does not ask the same thing twice.
 */
export async function qualityCurve(
  session: Session,
  job: Job,
  trial: Trial,
  mostK: number,
  _turn: number = 0,
): Promise<QualityCurve> {
  const { dataset, memo, trialScore } = await session.clustered(job);
  const algorithm = algorithmNamed(trial.algorithm)!;
  const distinctRows = dataset.distinctRows();
  const lastK = Math.min(mostK, distinctRows - 1);
  const values = pickValues(algorithm.parameters, { ...trial, k: undefined });
  const key = JSON.stringify(["quality", algorithm.name, values]);
  const known = (memo.get(key) ?? []) as QualityCurve["points"];
  memo.set(key, known);

  const scoreOf = (k: number): number => {
    try {
      return trialScore(session.task, algorithm, { ...values, k });
    } catch (thrown) {
      if (thrown instanceof CoppiceError && thrown.code === "too-many-clusters") return Number.NaN;
      throw thrown;
    }
  };
  const started = performance.now();
  let fastestMs = Number.MAX_SAFE_INTEGER;
  for (let k = known.length + 2; k <= lastK; k++) {
    const before = performance.now();
    known.push({ k, score: scoreOf(k) });
    fastestMs = Math.min(fastestMs, performance.now() - before);
    // The first k may include a fit, and so says little of the pace of the rest.
    const spentMs = performance.now() - started;
    if (spentMs > (k === 2 ? 10 : 1) * qualitySliceMs) break;
  }
  return {
    algorithm: algorithm.name,
    points: known.filter(({ k }): boolean => k <= lastK),
    secondsLeft: (fastestMs * Math.max(0, lastK - 1 - known.length)) / 1000,
    isComplete: known.length + 1 >= lastK,
    ...(distinctRows > trialSampleSize && { sampleSize: trialSampleSize }),
  };
}
