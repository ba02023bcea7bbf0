import { type Signal, signal } from "@preact/signals-core";
import { cancelled } from "../model/errors.js";
import type { Control, Progress } from "../model/progress.js";

/** A question that takes longer than this is worth telling the user about. */
const slowMs = 500;

/**
 * Questions other than the main job. They are let through one at a time, so that a new cut waits
 * behind one of them at most.
 */
export class SideQueue {
  /** That of the question under way, once it is slow. */
  readonly progress: Signal<Progress | undefined> = signal();
  readonly #secondsToRefit: () => number;
  #tail: Promise<unknown> = Promise.resolve();
  #running: AbortController | undefined;

  constructor(secondsToRefit: () => number) {
    this.#secondsToRefit = secondsToRefit;
  }

  /** `unwanted` aborts once nothing waits for the answer. */
  add<T>(ask: (control: Control) => Promise<T>, unwanted?: AbortSignal): Promise<T> {
    const answer = this.#tail.then((): Promise<T> => this.#run(ask, unwanted));
    this.#tail = answer.catch((): void => {});
    return answer;
  }

  /** Stops the question under way, at any cost. */
  interrupt(): void {
    this.#running?.abort();
  }

  async #run<T>(ask: (control: Control) => Promise<T>, unwanted?: AbortSignal): Promise<T> {
    if (unwanted?.aborted) throw cancelled();
    const running = new AbortController();
    this.#running = running;
    let latest: Progress = { stage: "Working", fraction: 0 };
    // Without shared memory, stopping a question means replacing the worker and losing the fit.
    const stopIfUnwanted = (): void => {
      const isWorthIt =
        typeof SharedArrayBuffer === "function" || latest.secondsLeft! > this.#secondsToRefit();
      if (unwanted?.aborted && isWorthIt) running.abort();
    };
    const onProgress = (progress: Progress): void => {
      latest = progress;
      if (this.progress.peek()) this.progress.value = progress;
      stopIfUnwanted();
    };
    const timer = setTimeout((): void => {
      this.progress.value = latest;
    }, slowMs);
    unwanted?.addEventListener("abort", stopIfUnwanted);
    try {
      return await ask({ signal: running.signal, onProgress });
    } finally {
      clearTimeout(timer);
      this.progress.value = undefined;
    }
  }
}
