import {
  batch,
  computed,
  effect,
  type ReadonlySignal,
  type Signal,
  signal,
  untracked,
} from "@preact/signals-core";
import type { TemplateResult } from "lit-html";
import type { Trace } from "../model/trace.js";
import { type Outcome, sourceKey } from "../state/analysis.js";
import type { Asked } from "../state/follow.js";
import type { Store } from "../state/store.js";
import { Player, prefersStillness } from "../views/timeline/player.js";
import { timeline } from "../views/timeline/timeline.js";

/** A larger table shows its result at once, and its trace is worked out only when asked for. */
const mostRowsUnasked = 100_000;

const runKey = ({ job, cut }: Outcome): string => sourceKey(job) + cut.settings.algorithm;

/** Plays the trace of the result on show: by itself for new rows or another algorithm. */
export class Replay {
  readonly player: Player = new Player();
  readonly trace: ReadonlySignal<Asked<Trace>>;
  /** The result whose trace the user asked for. */
  readonly #askedFor: Signal<Outcome | undefined> = signal();
  readonly #store: Store;
  readonly #stops: (() => void)[];

  constructor(store: Store, autoplay: boolean, isPlotted: ReadonlySignal<boolean>) {
    this.#store = store;
    const isWanted = computed((): boolean => {
      const outcome = store.outcome.value;
      const isSmall = (outcome?.cut.labels.length ?? 0) <= mostRowsUnasked;
      return isPlotted.value && (isSmall || outcome === this.#askedFor.value);
    });
    this.trace = store.follow("trace", (): [] | undefined => (isWanted.value ? [] : undefined));
    let former: Outcome | undefined;
    this.#stops = [
      effect((): void => {
        const outcome = store.outcome.value;
        untracked((): void => this.#start(outcome, former, autoplay));
        former = outcome;
      }),
      effect((): void => {
        const { answer, error } = this.trace.value;
        this.player.lastStep = answer && answer.captions.length - 1;
        if (error) this.player.seek(Infinity);
      }),
    ];
  }

  /** While a re-cut's trace is on its way, the last one's steps hold the timeline still. */
  timeline(): TemplateResult {
    const { answer, previous, error, retry } = this.trace.value;
    const outcome = this.#store.outcome.value;
    const isLarge = (outcome?.cut.labels.length ?? 0) > mostRowsUnasked;
    const isAsked = !isLarge || outcome === this.#askedFor.value;
    const isAtEnd = this.player.time.value === Infinity;
    const captions = (answer ?? (isAsked && isAtEnd && !error ? previous : undefined))?.captions;
    const isCancelled = error?.code === "cancelled";
    const hint = isAsked && !isCancelled ? "" : "Press play to see how the clusters were found.";
    const waiting = outcome ? hint : "The steps will be shown here.";
    return timeline(this.player, {
      captions,
      isCurrent: answer !== undefined,
      waiting: error && !isCancelled ? error.message : waiting,
      onUse: (): void => {
        this.#askedFor.value = outcome;
        retry?.();
      },
    });
  }

  destroy(): void {
    for (const stop of this.#stops) stop();
    this.player.pause();
  }

  #start(outcome: Outcome | undefined, former: Outcome | undefined, autoplay: boolean): void {
    const isNew = outcome && (!former || runKey(former) !== runKey(outcome));
    const isPlayed =
      isNew && !outcome.job.source.rowIds && outcome.cut.labels.length <= mostRowsUnasked;
    batch((): void => {
      this.#askedFor.value = undefined;
      this.player.seek(Infinity);
      if (autoplay && isPlayed && !prefersStillness()) this.player.play(true);
    });
  }
}
