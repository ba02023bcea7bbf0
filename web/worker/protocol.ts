import type { Notice } from "../model/errors.js";
import type { Job, Source } from "../model/job.js";
import type { Progress } from "../model/progress.js";

export interface Request {
  session: number;
  query: string;
  /** Its source's data is left out when the worker was sent it with the session's last request. */
  job: Omit<Job, "source"> & { source: Omit<Source, "data"> & Partial<Source> };
  args: unknown[];
  threads: number | undefined;
  /** In shared memory, where there is any; the client sets it to 1 to cancel. */
  cancelFlag: Int32Array | undefined;
}

/** Failures travel as values, because Comlink drops an error's own fields. */
export type Reply = { answer: unknown } | { failure: Notice; fatal: boolean };

/** Posted beside Comlink's own messages: a proxied callback would need a reply from a busy worker. */
export interface ProgressMessage {
  progress: Progress;
}

export interface Server {
  answer(request: Request): Promise<Reply>;
  close(session: number): void;
}
