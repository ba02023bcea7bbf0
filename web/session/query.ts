import type { Job } from "../model/job.js";
import type { Session } from "./session.js";

/** A question about a job, answered in the worker. Its arguments and answer are plain data. */
export type Query = (session: Session, job: Job, ...args: never[]) => Promise<unknown>;
export type Queries = Record<string, Query>;

export type ArgumentsOf<Q> = Q extends (session: Session, job: Job, ...args: infer A) => unknown
  ? A
  : never;

const fresh: WeakSet<object> = new WeakSet();

/** Marks an answer whose arrays nothing else holds, so that they are handed over without a copy. */
export function handOver<T extends object>(answer: T): T {
  fresh.add(answer);
  return answer;
}

function collectBuffers(value: unknown, buffers: Set<ArrayBuffer>): void {
  if (ArrayBuffer.isView(value)) buffers.add(value.buffer as ArrayBuffer);
  else if (typeof value === "object" && value !== null) {
    for (const part of Object.values(value)) collectBuffers(part, buffers);
  }
}

export function transferables(answer: unknown): ArrayBuffer[] {
  const buffers = new Set<ArrayBuffer>();
  if (fresh.has(answer as object)) collectBuffers(answer, buffers);
  return [...buffers];
}
