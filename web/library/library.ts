import type { Settings } from "../model/options.js";
import type { ClusterResult } from "../model/result.js";
import type { Matrix, Table } from "../model/table.js";
import { type AskOptions, Client } from "../worker/client.js";
import type { Spawn } from "../worker/connection.js";

export function createLibrary(spawn: Spawn) {
  const client = new Client(spawn);
  return {
    async readTable(input: Blob | string): Promise<Table> {
      const session = client.open();
      const job = { source: { id: "", data: new Blob([input]) }, settings: {} };
      return session.ask("table", job, []).finally(session.close);
    },
    async cluster(data: Table | Matrix, options: AskOptions = {}): Promise<ClusterResult> {
      const { signal, onProgress, threads, ...settings } = options;
      const session = client.open();
      const job = { source: { id: "", data }, settings: settings as Settings };
      try {
        const { cut, ...rest } = await session.ask("cut", job, [], { signal, onProgress, threads });
        return { ...rest, edges: { ...(await session.ask("tree", job, [])), cut } };
      } finally {
        session.close();
      }
    },
  };
}
