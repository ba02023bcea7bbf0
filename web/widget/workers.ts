import workerCode from "virtual:widget-worker";
import { workerFailed } from "../model/errors.js";
import { Client, type RemoteSession } from "../worker/client.js";
import { type Connection, connectToWebWorker } from "../worker/connection.js";

/** A page's widgets share this many workers, so that twenty are cheap and one slow job holds up few. */
const mostWorkers: number = Math.min(navigator.hardwareConcurrency, 4);
const users: Map<Client, number> = new Map();
let workerUrl: string | undefined;

/** A worker's script cannot come from another origin, so it is carried within this one. */
function spawn(onLost: () => void): Connection {
  workerUrl ??= URL.createObjectURL(new Blob([workerCode], { type: "text/javascript" }));
  try {
    return connectToWebWorker(new Worker(workerUrl), onLost);
  } catch {
    throw workerFailed();
  }
}

function leastUsed(): Client {
  if (users.size < mostWorkers) return new Client(spawn);
  return [...users].reduce((a, b): [Client, number] => (b[1] < a[1] ? b : a))[0];
}

/** A worker ends when the last of its sessions is closed. */
export function openSession(): RemoteSession {
  const client = leastUsed();
  users.set(client, (users.get(client) ?? 0) + 1);
  const session = client.open();
  return {
    ask: session.ask,
    close(): void {
      const left = users.get(client)! - 1;
      session.close();
      users.set(client, left);
      if (left > 0) return;
      users.delete(client);
      client.destroy();
    },
  };
}
