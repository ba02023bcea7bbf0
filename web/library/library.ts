import type { Exported, TableFormat } from "../model/exports.js";
import type { Job, Source } from "../model/job.js";
import type { Parameter } from "../model/parameters.js";
import type { Table } from "../model/table.js";
import { handOver } from "../session/query.js";
import {
  type Answer,
  type AskOptions,
  Client,
  type QueryArguments,
  type QueryName,
} from "../worker/client.js";
import type { Spawn } from "../worker/connection.js";
import {
  checkClusterOptions,
  checkData,
  checkFile,
  checkLabels,
  checkOptions,
  checkReadOptions,
  checkTable,
} from "./arguments.js";
import { openFit } from "./fit.js";
import type { ClusterResult, Fit, Library } from "./types.js";

const formatParameter: Parameter = {
  name: "format",
  kind: "choice",
  choices: ["csv", "xlsx"] satisfies TableFormat[],
  label: "Format",
  help: "The kind of file to write.",
};

export interface Platform {
  spawn: Spawn;
  /** The same content, in a form that can be posted to a worker. */
  postable(file: Blob): Blob | Promise<Uint8Array>;
}

/** Each call has a session of its own, so its data needs no name. */
function sourceOf(data: Source["data"]): Source {
  return { id: "", data };
}

/** The library over one worker, which starts with the first call. Calls are served in order. */
export function createLibrary({ spawn, postable }: Platform): Library {
  const client = new Client(spawn);

  function askOnce<Name extends QueryName>(
    query: Name,
    job: Job,
    args: QueryArguments<Name>,
    control: AskOptions,
  ): Promise<Answer<Name>> {
    const session = client.open();
    const answer = session.ask(query, job, args, control);
    session.close();
    return answer;
  }

  return {
    async readTable(input: unknown, options?: unknown): Promise<Table> {
      const { control, values } = checkReadOptions(options);
      const file = checkFile(input);
      const data = handOver(file instanceof Blob ? await postable(file) : file);
      const source = { ...sourceOf(data), read: values };
      return askOnce("takeTable", { source, settings: {} }, [], control);
    },

    async cluster(data: unknown, options?: unknown): Promise<ClusterResult> {
      const { control, settings } = checkClusterOptions(options);
      const checked = checkData(data);
      const source = sourceOf("values" in checked ? handOver(checked) : checked);
      return (await askOnce("result", { source, settings }, [], control)).result as ClusterResult;
    },

    async fit(data: unknown, options?: unknown): Promise<Fit> {
      const { control, settings } = checkClusterOptions(options);
      const source = sourceOf(checkData(data));
      return openFit(client.open(), source, settings, control);
    },

    async writeTable(table: unknown, labels: unknown, options?: unknown): Promise<Exported> {
      const { control, values } = checkOptions<{ format?: TableFormat }>(
        "writeTable",
        [formatParameter],
        options,
      );
      const data = checkTable(table);
      const job = { source: sourceOf(data), settings: {} };
      return askOnce(
        "tableWithLabels",
        job,
        [checkLabels(labels, data.rowCount), values.format ?? "csv"],
        control,
      );
    },
  };
}
