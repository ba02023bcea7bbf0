import { type Connection, connectToWebWorker } from "./connection.js";

export function spawnBrowserWorker(onLost: () => void): Connection {
  // Bundlers find the worker by this literal form.
  const worker = new Worker(new URL("./browser-worker.js", import.meta.url), { type: "module" });
  return connectToWebWorker(worker, onLost);
}
