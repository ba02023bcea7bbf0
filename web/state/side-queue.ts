import { cancelled } from "../model/errors.js";
import type { Control, Progress } from "../model/progress.js";

/**
 * Questions other than the main job. They are let through one at a time, so that a new cut waits
 * behind one of them at most.
 */
export class SideQueue {
  #tail: Promise<unknown> = Promise.resolve();
  #running: AbortController | undefined;

  /**
   * Without shared memory, stopping a question means replacing the worker and losing the fit. So
   * there, one that is merely `superseded` is left to finish.
   */
  add<T>(ask: (control: Control) => Promise<T>, control: Control, superseded = false): Promise<T> {
    const { signal, onProgress } = control;
    const answer = this.#tail.then(async (): Promise<T> => {
      if (signal?.aborted) throw cancelled();
      const running = new AbortController();
      this.#running = running;
      const stop = (): void => running.abort();
      if (!superseded || typeof SharedArrayBuffer === "function") {
        signal?.addEventListener("abort", stop);
      }
      try {
        return await ask({
          signal: running.signal,
          onProgress: (progress: Progress): void => onProgress?.(progress),
        });
      } finally {
        signal?.removeEventListener("abort", stop);
      }
    });
    this.#tail = answer.catch((): void => {});
    return answer;
  }

  /** Stops the question under way, at any cost. */
  interrupt(): void {
    this.#running?.abort();
  }
}
