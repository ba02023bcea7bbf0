import { computed, effect, type ReadonlySignal, type Signal, signal } from "@preact/signals-core";
import { type CoppiceError, toCoppiceError } from "../model/errors.js";
import type { Job } from "../model/job.js";
import {
  type Analysis,
  isSameSource,
  jobOf,
  type Outcome,
  pointsKey,
  sourceKey,
} from "./analysis.js";

/** Where a question that follows the current job stands. */
export interface Asked<T> {
  /** Always about the current job. */
  answer?: T | undefined;
  /** The latest answer about the same rows, current or not. */
  previous?: T | undefined;
  error?: CoppiceError | undefined;
  /** Set with `error`: asks again. */
  retry?: () => void;
}

export interface Question<T> {
  job: Job;
  /** It is asked again only when one of these changes. */
  identity: readonly unknown[];
  ask(unwanted: AbortSignal): Promise<T>;
}

/** What an answer depends on. The last two are about what is chosen, the others about the outcome. */
export type Scope = "cut" | "tree" | "points" | "source" | "chosen";

/** The job that a question of this scope is about now, and what must change for it to be asked again. */
export function subjectOf(
  scope: Scope,
  chosen: ReadonlySignal<Analysis | undefined>,
  outcome: ReadonlySignal<Outcome | undefined>,
): Omit<Question<unknown>, "ask"> | undefined {
  if (scope === "source" || scope === "chosen") {
    const analysis = chosen.value;
    const settings = scope === "chosen" && analysis?.settings;
    return analysis && { job: jobOf(analysis), identity: [sourceKey(analysis), settings] };
  }
  if (!outcome.value) return undefined;
  const { job, cut, tree } = outcome.value;
  const points = pointsKey({ ...job, settings: cut.settings });
  return { job, identity: [{ cut, tree, points }[scope]] };
}

function isSame(a: readonly unknown[] | undefined, b: readonly unknown[]): boolean {
  return a?.length === b.length && a.every((part, i): boolean => part === b[i]);
}

/** Arguments are compared by value where that is cheap, so that a literal list asks only once. */
export function identityOf(argument: unknown): unknown {
  if (typeof argument !== "object" || ArrayBuffer.isView(argument)) return argument;
  return JSON.stringify(argument);
}

/** Keeps `question` answered for as long as an effect reads the signal, and not while `paused`. */
export function follow<T>(
  question: ReadonlySignal<Question<T> | undefined>,
  paused: ReadonlySignal<boolean>,
): ReadonlySignal<Asked<T>> {
  let stop: (() => void) | undefined;
  let pending: { identity: readonly unknown[]; controller: AbortController } | undefined;
  const latest: Signal<(Asked<T> & { about: Question<T> }) | undefined> = signal(undefined, {
    watched: (): void => {
      stop = effect(keepUp);
    },
    unwatched: (): void => {
      stop?.();
      giveUp();
    },
  });

  function giveUp(): void {
    pending?.controller.abort();
    pending = undefined;
  }

  function previousFor(about: Question<T>, known = latest.peek()): T | undefined {
    return isSameSource(known?.about.job, about.job) ? known?.previous : undefined;
  }

  function retry(): void {
    latest.value = undefined;
    keepUp();
  }

  function keepUp(): void {
    const about = question.value;
    const isPaused = paused.value;
    if (isPaused || !about || !isSame(pending?.identity, about.identity)) giveUp();
    if (isPaused || !about || pending) return;
    if (isSame(latest.peek()?.about.identity, about.identity)) return;

    const controller = new AbortController();
    pending = { identity: about.identity, controller };
    const report = (state: Asked<T>): void => {
      if (controller.signal.aborted) return;
      pending = undefined;
      latest.value = { about, previous: previousFor(about), ...state };
    };
    about.ask(controller.signal).then(
      (answer: T): void => report({ answer, previous: answer }),
      (thrown: unknown): void => report({ error: toCoppiceError(thrown), retry }),
    );
  }

  return computed((): Asked<T> => {
    const known = latest.value;
    const about = question.value;
    if (!about || !known) return {};
    return isSame(known.about.identity, about.identity)
      ? known
      : { previous: previousFor(about, known) };
  });
}
