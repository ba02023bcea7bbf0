import unpackerCode from "virtual:widget-unpacker";
import { workerFailed } from "../model/errors.js";
import { Client, type RemoteSession } from "../worker/client.js";
import { type Connection, connectToWebWorker } from "../worker/connection.js";

/** A page's widgets share this many workers, so that twenty are cheap and one slow job holds up few. */
const mostWorkers: number = Math.min(navigator.hardwareConcurrency, 4);
const users: Map<Client, number> = new Map();
let unpacking: Promise<void> | undefined;
let workerUrl = "";

/** A worker's script cannot come from another origin, so it is carried, packed, within this one. */
function unpack(): Promise<Blob> {
  const url = URL.createObjectURL(new Blob([unpackerCode], { type: "text/javascript" }));
  let unpacker: Worker | undefined;
  return new Promise<Blob>((resolve, reject): void => {
    unpacker = new Worker(url);
    unpacker.onmessage = ({ data }: MessageEvent<Blob>): void => resolve(data);
    unpacker.onerror = reject;
  }).finally((): void => {
    unpacker?.terminate();
    URL.revokeObjectURL(url);
  });
}

/** Must have resolved before a session is asked anything. */
export function workersReady(): Promise<void> {
  unpacking ??= unpack().then(
    (script: Blob): void => {
      workerUrl = URL.createObjectURL(script);
    },
    (): never => {
      throw workerFailed();
    },
  );
  return unpacking;
}

function spawn(onLost: () => void): Connection {
  return connectToWebWorker(new Worker(workerUrl), onLost);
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
