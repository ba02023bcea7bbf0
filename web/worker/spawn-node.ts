import { Worker } from "node:worker_threads";
import type { Connection } from "./connection.js";
import { nodeEndpoint } from "./node-endpoint.js";

export function spawnNodeWorker(onLost: () => void): Connection {
  // The caller's flags, such as --input-type, are not meant for this file.
  const worker = new Worker(new URL("./node-worker.js", import.meta.url), { execArgv: [] });
  worker.on("error", onLost).on("exit", onLost);
  return {
    endpoint: nodeEndpoint(worker),
    terminate: (): void => void worker.terminate(),
    setBusy: (busy: boolean): void => void (busy ? worker.ref() : worker.unref()),
  };
}
