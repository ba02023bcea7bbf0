import { batch, type Signal, signal } from "@preact/signals-core";
import { type CoppiceError, toCoppiceError } from "../model/errors.js";
import type { Outline } from "../model/outline.js";
import type { Control, Progress } from "../model/progress.js";
import type { RemoteSession } from "../worker/client.js";
import {
  type Analysis,
  areStrokes,
  jobOf,
  type Outcome,
  pointsKey,
  sourceKey,
} from "./analysis.js";
import { changedSettings } from "./settings.js";

/** These only move the cut, so a fit under way is of use whatever they become. */
const cutSettings: readonly string[] = ["k", "threshold"];
/** Any other parameter must rest this long before a fit under way is given up for it. */
const restMs = 600;
/** Work that takes longer than this is worth telling the user about. */
const slowMs = 250;
const none = new Int32Array();

export interface RunnerEvents {
  /** The result on show, whose tree and colours the next one follows. */
  shown(): Outcome | undefined;
  /** `isLatest` is false for a cut that a drag has already passed. */
  onOutcome(outcome: Outcome, isLatest: boolean): void;
  onError(error: CoppiceError): void;
}

/** The shown labels, by the rows of `analysis`; none where the rows are unrelated. */
function formerLabels(shown: Outcome | undefined, { source }: Analysis): Int32Array {
  const former = shown?.job.source;
  if (!shown || !former) return none;
  if (former.id === source.id) return shown.cut.labels;
  if (!former.rowIds || !source.rowIds) return none;
  const labels = new Map<number, number>();
  for (const [row, id] of former.rowIds.entries()) labels.set(id, shown.cut.labels[row]!);
  return source.rowIds.map((id): number => labels.get(id) ?? 0);
}

/** Works out one analysis at a time. Of those asked for meanwhile, only the latest is run. */
export class Runner {
  readonly busy: Signal<boolean> = signal(false);
  readonly isSlow: Signal<boolean> = signal(false);
  readonly progress: Signal<Progress | undefined> = signal();
  /** Known as soon as a source is read, well before its clusters. */
  readonly read: Signal<{ key: string; outline: Outline } | undefined> = signal();
  /** The longest that a run on the latest source has taken: about what a lost worker would cost. */
  longestSeconds = 0;
  readonly #remote: RemoteSession;
  readonly #withDetails: boolean;
  readonly #events: RunnerEvents;
  #running: { analysis: Analysis; controller: AbortController } | undefined;
  #next: Analysis | undefined;
  #restTimer: ReturnType<typeof setTimeout> | undefined;
  #slowTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(remote: RemoteSession, withDetails: boolean, events: RunnerEvents) {
    this.#remote = remote;
    this.#withDetails = withDetails;
    this.#events = events;
  }

  request(analysis: Analysis): void {
    this.#next = analysis;
    if (!this.#running) {
      void this.#runNext();
      return;
    }
    const { analysis: running, controller } = this.#running;
    clearTimeout(this.#restTimer);
    const changed = changedSettings(running.settings, analysis.settings);
    // The algorithm is written into the settings along with the first parameter that is set.
    const isOtherAlgorithm = changed.includes("algorithm") && running.settings.algorithm;
    if (areStrokes(running, analysis)) return;
    if (pointsKey(running) !== pointsKey(analysis) || isOtherAlgorithm) controller.abort();
    else if (!changed.every((name): boolean => cutSettings.includes(name))) {
      this.#restTimer = setTimeout((): void => controller.abort(), restMs);
    }
  }

  stop(): void {
    clearTimeout(this.#restTimer);
    clearTimeout(this.#slowTimer);
    this.#running?.controller.abort();
    this.#running = this.#next = undefined;
    this.progress.value = undefined;
    this.busy.value = this.isSlow.value = false;
  }

  async #runNext(): Promise<void> {
    const analysis = this.#next!;
    const run = { analysis, controller: new AbortController() };
    this.#next = undefined;
    this.#running = run;
    this.busy.value = true;
    clearTimeout(this.#slowTimer);
    this.#slowTimer = setTimeout((): void => {
      this.isSlow.value = true;
    }, slowMs);
    const startMs = performance.now();
    const settled = await this.#workOut(analysis, run.controller.signal).catch(toCoppiceError);
    if (this.#running !== run) return;
    this.longestSeconds = Math.max(this.longestSeconds, (performance.now() - startMs) / 1000);
    clearTimeout(this.#restTimer);
    batch((): void => {
      const isLatest = !this.#next;
      if (isLatest) this.stop();
      if (settled instanceof Error) {
        if (isLatest) this.#events.onError(settled);
      } else if (isLatest || this.#isOnTheWay(settled)) this.#events.onOutcome(settled, isLatest);
      if (!isLatest) void this.#runNext();
    });
  }

  /** Cuts that a drag passes through are shown as it goes, and so are the strokes of a drawing. */
  #isOnTheWay({ job, tree }: Outcome): boolean {
    const next = this.#next!;
    if (areStrokes(job, next)) return true;
    return tree === this.#events.shown()?.tree && pointsKey(job) === pointsKey(next);
  }

  async #workOut(analysis: Analysis, signal: AbortSignal): Promise<Outcome> {
    const job = jobOf(analysis);
    const remote = this.#remote;
    const control: Control = {
      signal,
      onProgress: (progress: Progress): void => {
        this.progress.value = progress;
      },
    };
    const key = sourceKey(job);
    if (this.read.peek()?.key !== key) {
      this.progress.value = undefined;
      this.longestSeconds = 0;
      this.read.value = { key, outline: await remote.ask("outline", job, [], control) };
    }
    const { outline } = this.read.peek()!;
    const cut = await remote.ask("cut", job, [], control);
    const shown = this.#events.shown();
    const tree =
      shown?.cut.treeId === cut.treeId ? shown.tree : await remote.ask("tree", job, [], control);
    const details = this.#withDetails ? await remote.ask("details", job, [], control) : undefined;
    const picture = job.source.rowIds && (await remote.ask("picture", job, [], control));
    if (analysis.slots?.length === cut.sizes.length) {
      return { job, outline, cut, tree, details, picture, slots: analysis.slots };
    }
    const labels = formerLabels(shown, analysis);
    const former = labels === none ? none : shown!.slots;
    const slots = await remote.ask("colourSlots", job, [labels, former, analysis.names], control);
    return { job, outline, cut, tree, details, picture, slots };
  }
}
