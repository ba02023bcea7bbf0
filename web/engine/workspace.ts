import type { Algorithm } from "../model/algorithm.js";
import type { Features } from "../model/features.js";
import type { EdgeEdit } from "../model/job.js";
import { metrics, scales } from "../model/options.js";
import type { ParameterValues } from "../model/parameters.js";
import { callCore, type Engine, type Task } from "./engine.js";
import type { Dataset, Fit, Result } from "./generated/single.js";
import { toNativeParameters } from "./native-values.js";

/** An algorithm's latest result. The handles are lent: they last until the next `cluster`. */
export interface Fitted {
  fit: Fit;
  result: Result;
  treeId: string;
}

let treesMade = 0;
/** Tells this worker's trees from those of a worker that it replaced. */
const workerId: string = Math.random().toString(36).slice(2);

/** Owns every native handle for one set of points, so that no other code has anything to free. */
export class Workspace {
  readonly dataset: Dataset;
  readonly #engine: Engine;
  readonly #fits: Map<string, Fit> = new Map();
  readonly #latest: Map<string, Fitted & { key: string }> = new Map();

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
    const key = JSON.stringify([parameters, edits]);
    const previous = this.#latest.get(algorithm.name);
    if (previous?.key === key) return previous;

    const fit = this.#fitFor(task, algorithm);
    const result = callCore(
      this.#engine,
      task,
      (_core, run): Result => fit.cluster(run, parameters),
      algorithm.sentences,
    );
    const treeId = previous?.result.sameTree(result)
      ? previous.treeId
      : `${workerId}-${++treesMade}`;
    previous?.result.delete();
    const latest = { fit, result, treeId, key };
    this.#latest.set(algorithm.name, latest);
    return latest;
  }

  destroy(): void {
    for (const { result } of this.#latest.values()) result.delete();
    for (const fit of this.#fits.values()) fit.delete();
    this.dataset.delete();
  }

  #fitFor(task: Task, { name, sentences }: Algorithm): Fit {
    const fit =
      this.#fits.get(name) ??
      callCore(this.#engine, task, (core): Fit => new core.Fit(this.dataset, name), sentences);
    this.#fits.set(name, fit);
    return fit;
  }
}
