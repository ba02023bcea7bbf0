import { type Endpoint, expose, transfer } from "comlink";
import type { Engine } from "../engine/engine.js";
import { toCoppiceError } from "../model/errors.js";
import type { Source } from "../model/job.js";
import type { Progress } from "../model/progress.js";
import { type Queries, transferables } from "../session/query.js";
import { createReporter } from "../session/reporter.js";
import { Session } from "../session/session.js";
import type { ProgressMessage, Reply, Request, Server } from "./protocol.js";

/** Answers a client's requests, which come one at a time. `more` loads the less common queries. */
export function serve(
  endpoint: Endpoint,
  queries: Queries,
  load: () => Promise<Engine>,
  more?: () => Promise<Queries>,
): void {
  const sessions = new Map<number, { session: Session; data: Source["data"] }>();
  let engine: Promise<Engine> | undefined;

  function onProgress(progress: Progress): void {
    endpoint.postMessage({ progress } satisfies ProgressMessage);
  }

  function loadOnce(): Promise<Engine> {
    engine ??= load();
    return engine;
  }

  const server: Server = {
    async answer({ session: id, query, job, args, threads, cancelFlag }: Request): Promise<Reply> {
      const session = sessions.get(id)?.session ?? new Session(loadOnce);
      const data = job.source.data ?? sessions.get(id)!.data;
      sessions.set(id, { session, data });
      const isCancelled = (): boolean => !!cancelFlag && Atomics.load(cancelFlag, 0) !== 0;
      session.task = { threads, report: createReporter(onProgress, isCancelled) };
      try {
        const whole = { ...job, source: { ...job.source, data } };
        const ask = queries[query] ?? (await more!())[query]!;
        const answer = await ask(session, whole, ...(args as never[]));
        return transfer({ answer }, transferables(answer));
      } catch (thrown) {
        const { code, message } = toCoppiceError(thrown);
        return { failure: { code, message }, fatal: code === "internal" };
      }
    },

    close(id: number): void {
      sessions.get(id)?.session.destroy();
      sessions.delete(id);
    },
  };
  expose(server, endpoint);
}
