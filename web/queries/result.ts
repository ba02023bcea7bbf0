import { writeTable } from "../io/write-table.js";
import type { Exported, TableFormat } from "../model/exports.js";
import type { Job } from "../model/job.js";
import { type ClusterResult, toResult } from "../model/result.js";
import { handOver } from "../session/query.js";
import type { Session } from "../session/session.js";
import { cut, details, tree } from "./clustering.js";

interface ResultAnswer {
  treeId: string;
  /** Its edges have only `cut` when the caller already holds the tree. */
  result: Omit<ClusterResult, "edges"> & { edges: Partial<ClusterResult["edges"]> };
}

/** The labels and the tree in one answer, as the library and the command line give them. */
export async function result(
  session: Session,
  job: Job,
  heldTreeId?: string,
): Promise<ResultAnswer> {
  const clusters = await cut(session, job);
  const { treeId } = clusters;
  const edges = treeId === heldTreeId ? {} : await tree(session, job);
  return handOver({ treeId, result: toResult(clusters, edges, await details(session, job)) });
}

/** The job's table with the caller's own labels; nothing is clustered. */
export async function tableWithLabels(
  session: Session,
  job: Job,
  labels: Int32Array,
  format: TableFormat,
): Promise<Exported> {
  const table = await session.table(job.source);
  return writeTable(table, [{ name: "cluster", values: labels }], format, session.task.report);
}
