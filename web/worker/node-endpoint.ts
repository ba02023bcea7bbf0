import type { MessagePort, Worker } from "node:worker_threads";
import type { Endpoint } from "comlink";
import adapter from "comlink/dist/umd/node-adapter.js";

/** Comlink's adapter is CommonJS, but is typed as if it had a default export. */
export const nodeEndpoint = adapter as unknown as (port: MessagePort | Worker) => Endpoint;
