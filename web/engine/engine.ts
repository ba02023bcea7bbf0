import type { Sentences } from "../model/algorithm.js";
import { CoppiceError, outOfMemory } from "../model/errors.js";
import type { Report } from "../model/progress.js";
import type { MainModule, Run } from "./generated/single.js";
import { toNotice } from "./native-values.js";

export type Core = MainModule;

/** The Emscripten runtime's own exports, which the generated types leave untyped or out. */
interface Runtime {
  stackSave(): number;
  stackRestore(pointer: number): void;
  getExceptionMessage(thrown: unknown): [type: string, what: string];
  decrementExceptionRefcount(thrown: unknown): void;
}

/** A loaded build of the core. */
export interface Engine {
  core: Core;
  defaultThreads: number;
  maxThreads: number;
}

/** More threads than this cost more to start than they give back. */
export const mostDefaultThreads: number = 8;

/** One request's use of the engine. */
export interface Task {
  report: Report;
  threads?: number | undefined;
}

export type Call<T> = (core: Core, run: Run) => T;

export function threadsFor(engine: Engine, task: Task): number {
  return Math.min(task.threads ?? engine.defaultThreads, engine.maxThreads);
}

function translate(runtime: Runtime, thrown: unknown, sentences: Sentences | undefined): unknown {
  // A C++ exception is the one thing thrown here that is not an Error.
  if (thrown instanceof Error) return thrown;
  const [type, what] = runtime.getExceptionMessage(thrown);
  runtime.decrementExceptionRefcount(thrown);
  if (/bad_alloc|bad_array_new_length|length_error/.test(type)) return outOfMemory();
  if (!type.includes("Refusal")) return new Error(`${type}: ${what}`);
  const [code, ...values] = what.split(" ");
  const { message } = toNotice({ code: code!, values: values.map(Number) }, sentences);
  return new CoppiceError(code!, message);
}

/** Calls into the core with threads, progress and cancelling, and gives its failures their words. */
export function callCore<T>(engine: Engine, task: Task, call: Call<T>, sentences?: Sentences): T {
  const runtime = engine.core as unknown as Runtime;
  const threads = threadsFor(engine, task);
  const run = new engine.core.Run(threads, (stage: string, fraction: number): boolean => {
    try {
      task.report(stage, fraction);
      return true;
    } catch {
      return false;
    }
  });
  const stack = runtime.stackSave();
  try {
    return call(engine.core, run);
  } catch (thrown) {
    runtime.stackRestore(stack);
    throw translate(runtime, thrown, sentences);
  } finally {
    run.delete();
  }
}
