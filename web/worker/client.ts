import { CoppiceError, cancelled } from "../model/errors.js";
import type { Job } from "../model/job.js";
import type { Control, Progress } from "../model/progress.js";
import type * as queries from "../queries/index.js";
import type { ArgumentsOf } from "../session/query.js";
import type { Spawn } from "./connection.js";
import { Link } from "./link.js";
import type { Request } from "./protocol.js";

export type QueryName = keyof typeof queries;
export type QueryArguments<Name extends QueryName> = ArgumentsOf<(typeof queries)[Name]>;
export type Answer<Name extends QueryName> = Awaited<ReturnType<(typeof queries)[Name]>>;

export interface AskOptions extends Control {
  threads?: number | undefined;
}

/** Asks about jobs. Behind it the worker keeps the latest file, points and trees. */
export interface RemoteSession {
  /** Requests are answered in order. One that is aborted rejects at once with `cancelled`. */
  ask<Name extends QueryName>(
    query: Name,
    job: Job,
    args: QueryArguments<Name>,
    options?: AskOptions,
  ): Promise<Answer<Name>>;
  /** Frees what the worker keeps for this session. */
  close(): void;
}

/**
 * How long a cancelled request may run on before its worker is replaced, which costs the cache.
 * Without shared memory a worker cannot hear of a cancel; with it, only a hung one takes this long.
 */
const graceMs = { unheard: 400, heard: 3000 } as const;

/** One worker, started on demand and replaced when lost, serving any number of sessions. */
export class Client {
  readonly #spawn: Spawn;
  #link: Link | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #sessionsOpened = 0;
  #isDestroyed = false;

  constructor(spawn: Spawn) {
    this.#spawn = spawn;
  }

  open(): RemoteSession {
    const session = ++this.#sessionsOpened;
    return {
      ask: <Name extends QueryName>(
        query: Name,
        job: Job,
        args: QueryArguments<Name>,
        options: AskOptions = {},
      ): Promise<Answer<Name>> =>
        this.#enqueue({ session, query, job, args }, options) as Promise<Answer<Name>>,
      close: (): void => {
        this.#queue = this.#queue.then((): void => this.#link?.close(session));
      },
    };
  }

  destroy(): void {
    this.#isDestroyed = true;
    this.#link?.destroy();
  }

  #enqueue(question: Question, options: AskOptions): Promise<unknown> {
    const { signal } = options;
    if (signal?.aborted) return Promise.reject(cancelled());
    return new Promise((resolve, reject): void => {
      const onAbort = (): void => reject(cancelled());
      signal?.addEventListener("abort", onAbort);
      this.#queue = this.#queue
        .then((): Promise<unknown> => this.#send(question, options))
        .then(resolve, (error: unknown): void => reject(this.#isDestroyed ? cancelled() : error))
        .finally((): void => signal?.removeEventListener("abort", onAbort));
    });
  }

  async #send(question: Question, { signal, onProgress, threads }: AskOptions): Promise<unknown> {
    if (signal?.aborted || this.#isDestroyed) throw cancelled();
    const link = this.#link?.isAlive ? this.#link : new Link(this.#spawn);
    this.#link = link;
    const canShare =
      typeof SharedArrayBuffer === "function" && globalThis.crossOriginIsolated !== false;
    const cancelFlag = canShare ? new Int32Array(new SharedArrayBuffer(4)) : undefined;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const onAbort = (): void => {
      if (cancelFlag) Atomics.store(cancelFlag, 0, 1);
      timer = setTimeout((): void => link.destroy(), cancelFlag ? graceMs.heard : graceMs.unheard);
    };
    signal?.addEventListener("abort", onAbort);
    try {
      const reply = await link.send(
        { ...question, threads, cancelFlag },
        (progress: Progress): void => {
          if (!signal?.aborted) onProgress?.(progress);
        },
      );
      if ("failure" in reply) throw new CoppiceError(reply.failure.code, reply.failure.message);
      return reply.answer;
    } finally {
      signal?.removeEventListener("abort", onAbort);
      clearTimeout(timer);
    }
  }
}

type Question = Pick<Request, "session" | "query" | "args"> & { job: Job };
