import {
  batch,
  computed,
  effect,
  type ReadonlySignal,
  type Signal,
  signal,
} from "@preact/signals-core";
import { type CoppiceError, cancelled, type Notice, toCoppiceError } from "../model/errors.js";
import type { Job } from "../model/job.js";
import type { ReadOptions, Settings } from "../model/options.js";
import type { Outline } from "../model/outline.js";
import type { Control, Progress } from "../model/progress.js";
import type { Answer, QueryArguments, QueryName, RemoteSession } from "../worker/client.js";
import {
  type Analysis,
  areStrokes,
  isSameJob,
  isSameSource,
  type NamedSource,
  type Outcome,
  pointsKey,
  sourceKey,
} from "./analysis.js";
import { withEdgeFlipped } from "./edits.js";
import { type Asked, follow, identityOf, type Question, type Scope, subjectOf } from "./follow.js";
import { History } from "./history.js";
import { namesByLabel, reanchor, withName } from "./names.js";
import { Runner } from "./runner.js";
import {
  changedSettings,
  isAlgorithmParameter,
  mergeSettings,
  switchAlgorithm,
} from "./settings.js";
import { SideQueue } from "./side-queue.js";
import type { View } from "./view.js";

interface StoreOptions {
  /** Each step holds on to its data. */
  undoSteps?: number;
  /** Whether each outcome comes with the algorithm's figures for each row, which slow a re-cut. */
  withDetails?: boolean;
}

/** One page's or widget's state: what the user chose, and the result that follows from it. */
export class Store {
  readonly #chosen: Signal<Analysis | undefined> = signal();
  /** The result on show, and the analysis to go back to if the chosen one fails. */
  readonly #shown: Signal<{ outcome: Outcome; analysis: Analysis } | undefined> = signal();
  readonly #history: History<Analysis>;
  readonly #side: SideQueue = new SideQueue((): number => this.#runner.longestSeconds);
  readonly #remote: RemoteSession;
  readonly #runner: Runner;
  /** The source that the user took up again after it failed; a second failure leaves it chosen. */
  #heldId: string | undefined;

  readonly chosen: ReadonlySignal<Analysis | undefined> = this.#chosen;
  readonly outcome: ReadonlySignal<Outcome | undefined> = computed(
    (): Outcome | undefined => this.#shown.value?.outcome,
  );
  readonly busy: ReadonlySignal<boolean>;
  /** The work under way has lasted long enough to be noticed. */
  readonly isSlow: ReadonlySignal<boolean>;
  /** That of a slow question beside the job, which the job would be waiting for; else the job's. */
  readonly progress: ReadonlySignal<Progress | undefined> = computed(
    (): Progress | undefined => this.#side.progress.value ?? this.#runner.progress.value,
  );
  readonly error: Signal<CoppiceError | undefined> = signal();
  /** A new source that failed or was cancelled, and may yet work with other settings. */
  readonly setAside: Signal<Analysis | undefined> = signal();
  /** What the user's last action, such as an export, had to say. */
  readonly notices: Signal<readonly Notice[]> = signal([]);
  /** Whether the result on show is the chosen analysis's. */
  readonly isCurrent: ReadonlySignal<boolean> = computed(
    (): boolean => !!this.outcome.value && isSameJob(this.outcome.value.job, this.chosen.value),
  );
  readonly selection: Signal<Int32Array | undefined> = signal();
  readonly hoveredRow: Signal<number | undefined> = signal();
  readonly view: Signal<View> = signal({});
  readonly dark: Signal<boolean> = signal(false);
  readonly canUndo: ReadonlySignal<boolean>;
  readonly canRedo: ReadonlySignal<boolean>;
  /** The work that was asked for last has stopped without a result. */
  readonly canRetry: ReadonlySignal<boolean> = computed((): boolean => {
    const source = this.chosen.value?.source;
    const isDue = !!source && source.rowIds?.length !== 0 && !this.isCurrent.value;
    return !!this.setAside.value || (isDue && !this.busy.value);
  });
  /** The names that the user gave, by label. */
  readonly names: ReadonlySignal<ReadonlyMap<number, string>> = computed(
    (): Map<number, string> => {
      const shown = this.#shown.value;
      return shown ? namesByLabel(shown.analysis.names, shown.outcome) : new Map();
    },
  );
  /** The chosen source's columns, as soon as it has been read. */
  readonly outline: ReadonlySignal<Outline | undefined> = computed((): Outline | undefined => {
    const [chosen, outcome, read] = [
      this.chosen.value,
      this.outcome.value,
      this.#runner.read.value,
    ];
    if (!chosen) return undefined;
    if (isSameSource(outcome?.job, chosen)) return outcome!.outline;
    return read?.key === sourceKey(chosen) ? read.outline : undefined;
  });

  constructor(remote: RemoteSession, { undoSteps = 100, withDetails = false }: StoreOptions = {}) {
    this.#remote = remote;
    this.#history = new History(undoSteps);
    this.canUndo = this.#history.canUndo;
    this.canRedo = this.#history.canRedo;
    this.#runner = new Runner(remote, withDetails, {
      shown: (): Outcome | undefined => this.outcome.peek(),
      onOutcome: (outcome, isLatest): void => this.#show(outcome, isLatest),
      onError: (error): void => this.#fallBack(error),
    });
    this.busy = this.#runner.busy;
    this.isSlow = this.#runner.isSlow;
  }

  open(source: NamedSource, settings: Settings = {}): void {
    this.restore({ source, settings, edits: [], names: [] }, source.rowIds && "stroke");
  }

  /** Makes `analysis` the chosen one. Changes of one `gesture` in a row are undone together. */
  restore(analysis: Analysis, gesture?: string): void {
    batch((): void => {
      const present = this.#chosen.peek();
      if (present) this.#history.record(present, gesture);
      this.#choose(analysis);
    });
  }

  /** Chooses an analysis that differs in part, and whose colours follow from those on show. */
  change(changes: Partial<Analysis>, gesture?: string): void {
    const chosen = this.#chosen.peek();
    if (chosen) this.restore({ ...chosen, ...changes, slots: undefined }, gesture);
  }

  /** Merges `changes` into the settings; `undefined` makes one automatic again. */
  set(changes: Settings): void {
    const chosen = this.#chosen.peek();
    if (!chosen) return;
    const names = Object.keys(changes);
    // A parameter is meant for the algorithm on show, and must not bring another in by default.
    const outcome = this.outcome.peek();
    const isShown = outcome && isSameSource(outcome.job, chosen);
    const onShow = isShown && names.some(isAlgorithmParameter) && outcome.cut.settings.algorithm;
    const algorithm = chosen.settings.algorithm ?? (onShow || undefined);
    const settings = mergeSettings({ ...chosen.settings, algorithm }, changes);
    if (changedSettings(settings, chosen.settings).length === 0) return;
    const edits = names.every(isAlgorithmParameter) ? chosen.edits : [];
    this.change({ settings, edits }, names.join());
  }

  /** With `undefined`, the algorithm follows the data. */
  setAlgorithm(name: string | undefined, parameters: Settings = {}): void {
    const settings = switchAlgorithm(this.#chosen.peek()?.settings ?? {}, name);
    this.change({ settings: mergeSettings(settings, parameters), edits: [] });
  }

  /** Reading a file another way gives other rows and columns, so only the algorithm is kept. */
  setRead(read: ReadOptions): void {
    const chosen = this.#chosen.peek();
    if (!chosen) return;
    const settings = mergeSettings(chosen.settings, { columns: undefined, exclude: undefined });
    this.change({ source: { ...chosen.source, read }, settings, edits: [], names: [] });
  }

  /** Adds the columns of a second file to the rows, or takes them away again. */
  setJoin(join: NamedSource["join"]): void {
    const chosen = this.#chosen.peek();
    if (!chosen) return;
    const { join: _former, ...source } = chosen.source;
    this.change({ source: join ? { ...source, join } : source });
  }

  /** Cuts an edge of the tree on show, or restores it if it is cut. */
  editEdge(edge: number): void {
    const [chosen, outcome] = [this.#chosen.peek(), this.outcome.peek()];
    if (!chosen || !outcome || pointsKey(chosen) !== pointsKey(outcome.job)) return;
    this.change({ edits: withEdgeFlipped(chosen, outcome, edge) });
  }

  /** An empty name takes the name away. */
  rename(label: number, name: string): void {
    const [chosen, outcome] = [this.#chosen.peek(), this.outcome.peek()];
    if (!chosen || !outcome || label < 1 || !isSameSource(chosen, outcome.job)) return;
    this.restore(
      { ...chosen, names: withName(chosen.names, outcome, label, name) },
      `name ${label}`,
    );
  }

  nameOf(label: number): string {
    return this.names.value.get(label) ?? (label === 0 ? "No cluster" : `Cluster ${label}`);
  }

  selectCluster(label: number): void {
    const cut = this.outcome.peek()?.cut;
    if (!cut) return;
    const rows = new Int32Array(cut.sizes[label] ?? 0);
    for (let row = 0, found = 0; found < rows.length; row++) {
      if (cut.labels[row] === label) rows[found++] = row;
    }
    this.selection.value = rows;
  }

  setView(changes: View): void {
    this.view.value = { ...this.view.peek(), ...changes };
  }

  notify(notices: readonly Notice[]): void {
    this.notices.value = notices;
  }

  endGesture(): void {
    this.#history.endGesture();
  }

  undo(): void {
    this.#travel("undo");
  }

  redo(): void {
    this.#travel("redo");
  }

  /** Gives up the work under way. If that is the job, goes back to the result on show. */
  cancel(): void {
    this.#side.interrupt();
    if (!this.busy.peek()) return;
    batch((): void => {
      this.#runner.stop();
      this.#fallBack(undefined);
    });
  }

  /** Chooses the source that was set aside, without running it, so that it can be adjusted. */
  takeUp(): void {
    const [aside, present] = [this.setAside.peek(), this.#chosen.peek()];
    if (!aside || !present) return;
    batch((): void => {
      this.#history.record(present);
      this.#heldId = aside.source.id;
      this.#chosen.value = aside;
      this.setAside.value = undefined;
    });
  }

  retry(): void {
    const aside = this.setAside.peek();
    if (aside) this.restore(aside);
    else if (this.canRetry.peek()) this.#choose(this.#chosen.peek()!);
  }

  /** Resolves, with the result on show, once no job is under way. */
  settled(): Promise<Outcome | undefined> {
    return new Promise((resolve): void => {
      const { busy, outcome } = this;
      effect(function (this: { dispose(): void }): void {
        if (busy.value) return;
        resolve(outcome.peek());
        this.dispose();
      });
    });
  }

  /** Asks once, about `job` or else about the result that the work under way leads to. */
  async ask<Name extends QueryName>(
    query: Name,
    args: QueryArguments<Name>,
    job?: Job,
  ): Promise<Answer<Name>> {
    const about = job ?? (await this.settled())?.job;
    if (!about) throw cancelled();
    return this.#side.add(
      (control): Promise<Answer<Name>> => this.#remote.ask(query, about, args, control),
    );
  }

  /** An answer that keeps up with the job, and with the signals that `args` reads. */
  follow<Name extends QueryName>(
    query: Name,
    args: () => QueryArguments<Name> | undefined,
    scope: Scope = "cut",
  ): ReadonlySignal<Asked<Answer<Name>>> {
    const question = computed((): Question<Answer<Name>> | undefined => {
      const subject = subjectOf(scope, this.chosen, this.outcome);
      const given = subject && args();
      if (!subject || !given) return undefined;
      const ask = (control: Control): Promise<Answer<Name>> =>
        this.#remote.ask(query, subject.job, given, control);
      return {
        job: subject.job,
        identity: [...subject.identity, ...given.map(identityOf)],
        ask: (unwanted): Promise<Answer<Name>> => this.#side.add(ask, unwanted),
      };
    });
    return follow(question, this.busy);
  }

  /** Runs something that the user asked for, and shows its failure. */
  async attempt(action: () => unknown): Promise<void> {
    try {
      await action();
    } catch (thrown) {
      const error = toCoppiceError(thrown);
      if (error.code !== "cancelled") this.error.value = error;
    }
  }

  destroy(): void {
    this.#runner.stop();
    this.#side.interrupt();
    this.#history.clear();
    this.#remote.close();
  }

  #travel(way: "undo" | "redo"): void {
    batch((): void => {
      const present = this.#chosen.peek();
      const analysis = present && this.#history[way](present);
      if (analysis) this.#choose(analysis);
    });
  }

  #choose(analysis: Analysis): void {
    const [former, shown] = [this.#chosen.peek(), this.#shown.peek()];
    this.#chosen.value = analysis;
    this.error.value = this.setAside.value = undefined;
    this.notices.value = [];
    if (analysis.source.rowIds?.length === 0) {
      // An empty canvas has no clusters, and that is no failure.
      this.#runner.stop();
      this.#shown.value = this.selection.value = this.hoveredRow.value = undefined;
    } else if (shown && isSameJob(analysis, shown.analysis)) {
      this.#runner.stop();
      this.#shown.value = { outcome: shown.outcome, analysis };
    } else if (!this.busy.peek() || !isSameJob(analysis, former)) {
      const isNewData = former && pointsKey(former) !== pointsKey(analysis);
      this.#runner.request(analysis);
      if (isNewData && !analysis.source.rowIds) this.#side.interrupt();
    }
  }

  #show(outcome: Outcome, isLatest: boolean): void {
    const former = this.outcome.peek();
    const names = reanchor(this.#chosen.peek()!.names, outcome);
    const analysis: Analysis = { ...outcome.job, names, slots: outcome.slots };
    if (!isSameSource(former?.job, outcome.job)) {
      this.selection.value = this.hoveredRow.value = undefined;
      if (!areStrokes(former?.job, outcome.job)) this.view.value = outcome.job.source.view ?? {};
    }
    this.#shown.value = { outcome, analysis };
    if (isLatest) this.#chosen.value = analysis;
    this.#heldId = undefined;
  }

  #fallBack(error: CoppiceError | undefined): void {
    const [failed, good] = [this.#chosen.peek()!, this.#shown.peek()?.analysis];
    this.error.value = error;
    if (!good || failed.source.id === this.#heldId) return;
    this.#chosen.value = good;
    this.#history.retract((state): boolean => isSameJob(state, good));
    if (failed.source.id !== good.source.id) this.setAside.value = failed;
  }
}
