import type { Algorithm } from "../model/algorithm.js";
import type { Features } from "../model/features.js";
import type { EdgeEdit } from "../model/job.js";
import { metrics, scales } from "../model/options.js";
import type { ParameterValues } from "../model/parameters.js";
import { type Call, callCore, type Engine, type Task } from "./engine.js";
import type { Dataset, Fit, Result, SilhouetteSample } from "./generated/single.js";
import { toNativeParameters } from "./native-values.js";

/** An algorithm's latest result. The handles are lent: they last until the next `cluster`. */
export interface Fitted {
  fit: Fit;
  result: Result;
  treeId: string;
  /** The silhouette that other settings would give, NaN for one cluster. It replaces nothing. */
  trialScore(task: Task, algorithm: Algorithm, values: ParameterValues): number;
}

interface Latest extends Fitted {
  parametersKey: string;
  editsKey: string;
  /** Kept so that an edit does not run the algorithm again; `result` itself without edits. */
  unedited: Result;
}

/** Trials are scored on this many distinct rows at most. */
export const trialSampleSize: number = 1500;

let treesMade = 0;
/** Tells this worker's trees from those of a worker that it replaced. */
const workerId: string = Math.random().toString(36).slice(2);

function release({ result, unedited }: Latest, kept?: Result): void {
  for (const handle of new Set([result, unedited])) if (handle !== kept) handle.delete();
}

/** Owns every native handle for one set of points, so that no other code has anything to free. */
export class Workspace {
  readonly dataset: Dataset;
  readonly #engine: Engine;
  readonly #fits: Map<string, Fit> = new Map();
  readonly #latest: Map<string, Latest> = new Map();
  #sample: SilhouetteSample | undefined;

  constructor(engine: Engine, task: Task, features: Features) {
    const { metric, scale, minCoverage = 0 } = features.settings;
    this.#engine = engine;
    this.dataset = callCore(
      engine,
      task,
      (core, run): Dataset =>
        new core.Dataset(
          run,
          features.values,
          features.dimensions,
          features.offsets ?? new Uint32Array(),
          features.categorical,
          metrics.indexOf(metric),
          scales.indexOf(scale) - 1,
          minCoverage,
        ),
    );
  }

  cluster(
    task: Task,
    algorithm: Algorithm,
    values: ParameterValues,
    edits: readonly EdgeEdit[] = [],
  ): Fitted {
    const parameters = toNativeParameters(algorithm, values);
    const keys = { parametersKey: JSON.stringify(parameters), editsKey: JSON.stringify(edits) };
    const previous = this.#latest.get(algorithm.name);
    const reusable = previous?.parametersKey === keys.parametersKey ? previous : undefined;
    if (reusable?.editsKey === keys.editsKey) return reusable;

    const call = <T>(inner: Call<T>): T => callCore(this.#engine, task, inner, algorithm.sentences);
    const fit = this.#fitFor(task, algorithm);
    const unedited =
      reusable?.unedited ?? call((_core, run): Result => fit.cluster(run, parameters));
    const treeId = previous?.result.sameTree(unedited)
      ? previous.treeId
      : `${workerId}-${++treesMade}`;
    if (previous) release(previous, unedited);

    // Recorded before the edits are applied, so that nothing is lost if that is cancelled.
    const trialScore = this.#trialScore.bind(this);
    const plain = { fit, result: unedited, unedited, treeId, trialScore, ...keys, editsKey: "[]" };
    this.#latest.set(algorithm.name, plain);
    if (edits.length === 0) return plain;

    const result = call((core, run): Result => core.edited(run, this.dataset, unedited, edits));
    const edited = { ...plain, ...keys, result };
    this.#latest.set(algorithm.name, edited);
    return edited;
  }

  destroy(): void {
    for (const latest of this.#latest.values()) release(latest);
    for (const fit of this.#fits.values()) fit.delete();
    this.#sample?.delete();
    this.dataset.delete();
  }

  #trialScore(task: Task, algorithm: Algorithm, values: ParameterValues): number {
    const fit = this.#fitFor(task, algorithm);
    const score: Call<number> = (core, run): number => {
      this.#sample ??= new core.SilhouetteSample(run, this.dataset, trialSampleSize);
      const trial = fit.cluster(run, toNativeParameters(algorithm, values));
      try {
        return this.#sample.score(this.dataset, trial);
      } finally {
        trial.delete();
      }
    };
    return callCore(this.#engine, task, score, algorithm.sentences);
  }

  #fitFor(task: Task, { name, sentences }: Algorithm): Fit {
    const fit =
      this.#fits.get(name) ??
      callCore(this.#engine, task, (core): Fit => new core.Fit(this.dataset, name), sentences);
    this.#fits.set(name, fit);
    return fit;
  }
}
