import { effect, type Signal, signal, untracked } from "@preact/signals-core";
import type { Analysis } from "../../state/analysis.js";
import type { Store } from "../../state/store.js";
import { fromRecord, toRecord } from "../saved/analysis-file.js";
import type { Shelf } from "./shelf.js";

/** Whether a reload would bring back the work on the page, and if not, why. */
export type Keeping =
  "nothing" | "saving" | "kept" | "forgotten" | "full" | "blocked" | "unreadable";

/** Storage that does not answer must not hold up the page. */
const patienceMs = 5000;

/** Keeps the store's work on the device, as it changes. */
export class Keeper {
  readonly state: Signal<Keeping> = signal("nothing");
  readonly #store: Store;
  readonly #shelf: Shelf;
  #writes: Promise<void> = Promise.resolve();
  #turn = 0;
  /** Data that the user has had forgotten stays so, however its settings change. */
  #forgotten: string | undefined;

  constructor(store: Store, shelf: Shelf) {
    this.#store = store;
    this.#shelf = shelf;
  }

  /** Brings back the kept work, and from then on follows the store. */
  async start(): Promise<void> {
    const late = new Promise<void>((resolve): unknown => setTimeout(resolve, patienceMs));
    const record = await Promise.race([this.#shelf.load(), late]).catch((): void => {
      this.state.value = "blocked";
    });
    const store = this.#store;
    const isRestoring = record !== undefined && !store.chosen.peek();
    try {
      if (isRestoring) store.restore(fromRecord(record));
    } catch {
      this.state.value = "unreadable";
    }
    const hasRestored = isRestoring && this.state.peek() === "nothing";
    if (hasRestored) this.state.value = "kept";
    effect((): void => {
      const [chosen, view] = [store.chosen.value, store.view.value];
      // A job is kept once it has ended, so that one that brings the tab down is not run again.
      if (!chosen || store.busy.value || !store.isCurrent.value) return;
      const isTouched =
        store.canUndo.value || Object.values(view).some((part): boolean => part !== undefined);
      const isWork = isTouched || !chosen.source.sample || this.state.peek() === "kept";
      if (isWork) untracked((): unknown => this.#save(chosen));
    });
  }

  /** Keeps the chosen work, finished or not. False if a reload would lose it. */
  async flush(): Promise<boolean> {
    const chosen = this.#store.chosen.peek();
    const isOpeningSample = chosen?.source.sample && !this.#store.canUndo.peek();
    if (!chosen || (isOpeningSample && this.state.peek() !== "saving")) return true;
    await this.#save(chosen);
    await this.#writes;
    return this.state.peek() === "kept";
  }

  forget(): Promise<void> {
    this.#forgotten = this.#store.chosen.peek()?.source.id;
    return this.#write((): Promise<void> => this.#shelf.clear(), "forgotten");
  }

  async #save(analysis: Analysis): Promise<void> {
    if (analysis.source.id === this.#forgotten) return;
    const isShown = this.#store.outcome.peek()?.job.source.id === analysis.source.id;
    const record = toRecord(
      analysis,
      isShown ? this.#store.view.peek() : (analysis.source.view ?? {}),
    );
    const turn = this.#turn + 1;
    // Of the changes made during a write, only the last is written.
    await this.#write(async (): Promise<void> => {
      if (turn === this.#turn) await this.#shelf.save(record);
    }, "kept");
  }

  #write(write: () => Promise<void>, done: Keeping): Promise<void> {
    const turn = ++this.#turn;
    const failed = (error: unknown): Keeping =>
      (error as Error | null)?.name === "QuotaExceededError" ? "full" : "blocked";
    if (!["full", "blocked"].includes(this.state.peek())) this.state.value = "saving";
    this.#writes = this.#writes
      .then(write)
      .then((): Keeping => done, failed)
      .then((state: Keeping): void => {
        if (turn === this.#turn) this.state.value = state;
      });
    return this.#writes;
  }
}
