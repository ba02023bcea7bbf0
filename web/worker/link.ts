import { type Remote, releaseProxy, transfer, wrap } from "comlink";
import { type CoppiceError, workerFailed } from "../model/errors.js";
import type { Job } from "../model/job.js";
import type { Progress } from "../model/progress.js";
import { transferables } from "../session/query.js";
import type { Connection, Spawn } from "./connection.js";
import type { ProgressMessage, Reply, Request, Server } from "./protocol.js";

/** The client's hold on one worker, for that worker's life. It carries one request at a time. */
export class Link {
  isAlive: boolean = true;
  readonly #connection: Connection;
  readonly #server: Remote<Server>;
  /** The source whose data each session was last sent. */
  readonly #sent: Map<number, string> = new Map();
  #onProgress: ((progress: Progress) => void) | undefined;
  #onLost: ((error: CoppiceError) => void) | undefined;

  constructor(spawn: Spawn) {
    this.#connection = spawn((): void => this.destroy());
    this.#server = wrap<Server>(this.#connection.endpoint);
    this.#connection.endpoint.addEventListener("message", (event: Event): void => {
      const { progress } = (event as MessageEvent<Partial<ProgressMessage>>).data;
      if (progress) this.#onProgress?.(progress);
    });
  }

  async send(
    request: Request & { job: Job },
    onProgress: (progress: Progress) => void,
  ): Promise<Reply> {
    const { data, ...source } = request.job.source;
    const isKnown = this.#sent.get(request.session) === source.id;
    const job = { ...request.job, source: isKnown ? source : { ...source, data } };
    this.#onProgress = onProgress;
    this.#connection.setBusy?.(true);
    try {
      const reply = await new Promise<Reply>((resolve, reject): void => {
        this.#onLost = reject;
        this.#server
          .answer(transfer({ ...request, job }, transferables(data)))
          .then(resolve, reject);
      });
      this.#sent.set(request.session, source.id);
      // After an unforeseen failure the core's memory cannot be trusted.
      if ("fatal" in reply && reply.fatal) this.destroy();
      return reply;
    } finally {
      this.#onProgress = this.#onLost = undefined;
      this.#connection.setBusy?.(false);
    }
  }

  close(session: number): void {
    if (this.#sent.delete(session) && this.isAlive) void this.#server.close(session);
  }

  destroy(): void {
    if (!this.isAlive) return;
    this.isAlive = false;
    // Comlink holds on to a worker for as long as its proxy is reachable, as it is from the worker.
    this.#server[releaseProxy]();
    this.#connection.terminate();
    this.#onLost?.(workerFailed());
  }
}
