import type { Endpoint } from "comlink";
import { watchLifeline } from "./lifeline.js";

/** A running worker, whatever the platform. */
export interface Connection {
  endpoint: Endpoint;
  terminate(): void;
  /** Under Node, only a busy worker keeps the process alive. */
  setBusy?(busy: boolean): void;
}

/** Starts a worker; `onLost` is called if it fails to start or dies. */
export type Spawn = (onLost: () => void) => Connection;

export function connectToWebWorker(worker: Worker, onLost: () => void): Connection {
  worker.addEventListener("error", onLost);
  watchLifeline(worker, onLost);
  return { endpoint: worker, terminate: (): void => worker.terminate() };
}
