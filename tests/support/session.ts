import { loadNodeEngine } from "../../web/engine/load-node.js";
import type { Job, Source } from "../../web/model/job.js";
import type { Settings } from "../../web/model/options.js";
import { Session } from "../../web/session/session.js";

const engine = loadNodeEngine();
let sources = 0;

/** A session in this process, to call queries directly: `await cut(session, jobOf(csv, {}))`. */
export const session = new Session(() => engine);

export function jobOf(data: string | Source["data"], settings: Settings = {}): Job {
  const source = { id: `${++sources}`, data: typeof data === "string" ? new Blob([data]) : data };
  return { source, settings };
}
