import { availableParallelism } from "node:os";
import { type Engine, mostDefaultThreads } from "./engine.js";
import create from "./generated/node.js";

/** Threads start when a job first needs them, and do not keep the process alive. */
export async function loadNodeEngine(): Promise<Engine> {
  const defaultThreads = Math.min(availableParallelism(), mostDefaultThreads);
  return { core: await create(), defaultThreads, maxThreads: 64 };
}
