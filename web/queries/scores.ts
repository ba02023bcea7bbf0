import { columnCells } from "../io/table-cells.js";
import { columnNamed } from "../model/column-names.js";
import { CoppiceError, type Notice } from "../model/errors.js";
import { formatCount, quoted } from "../model/format.js";
import type { Job } from "../model/job.js";
import type { Agreement, ClusterScore, Quality, Scores } from "../model/scores.js";
import type { Table } from "../model/table.js";
import type { Session } from "../session/session.js";
import { momentsOf, numericColumns } from "./scores/columns.js";

function sampledNotice(code: string, name: string, sampled: number): Notice[] {
  const message = `${name} is estimated from a sample of ${formatCount(sampled)} rows.`;
  return sampled === 0 ? [] : [{ code, message }];
}

/** How well the clusters stand apart, under the distance that they were made with. */
export async function quality(session: Session, job: Job): Promise<Quality> {
  const { call, dataset, result } = await session.clustered(job);
  const silhouette = call((core, run) => core.silhouette(run, dataset, result));
  const dbcv = call((core, run) => core.dbcv(run, dataset, result));
  return {
    silhouette: silhouette.value,
    dbcv: dbcv.value,
    notices: [
      ...sampledNotice("silhouette-sampled", "The silhouette", silhouette.sampled),
      ...sampledNotice("dbcv-sampled", "DBCV", dbcv.sampled),
    ],
  };
}

export async function scores(session: Session, job: Job): Promise<Scores> {
  const clustered = await session.clustered(job);
  const columns = numericColumns(clustered);
  const moments = columns.map((name) => momentsOf(clustered, name));
  const sizes = clustered.call((core): Int32Array => core.clusterSizes(clustered.result));
  const orNull = (value: number): number | null => (Number.isNaN(value) ? null : value);
  const clusters = Array.from(sizes.subarray(1), (size, place): ClusterScore => {
    const label = place + 1;
    return {
      label,
      size,
      centre: moments.map(({ centres }): number | null => orNull(centres[label]!)),
      deviation: moments.map(({ deviations }): number | null => orNull(deviations[label]!)),
    };
  });
  return { ...(await quality(session, job)), columns, clusters };
}

/** Numbers the distinct values from 1. NaN and empty text are missing, and get -1. */
function groupsOf(rowCount: number, valueAt: (row: number) => number | string): Int32Array {
  const known = new Map<number | string, number>([
    [Number.NaN, -1],
    ["", -1],
  ]);
  return new Int32Array(rowCount).map((_, row): number => {
    const value = valueAt(row);
    if (!known.has(value)) known.set(value, known.size - 1);
    return known.get(value)!;
  });
}

function columnGroups(table: Table, name: string): Int32Array {
  const column = columnNamed(table.columns, name);
  const { codes, numbers, role } = column;
  if (codes) return codes.map((code): number => (code < 0 ? -1 : code + 1));
  // Long identifiers can differ beyond the digits that a number keeps.
  if (numbers && role !== "identifier") {
    return groupsOf(table.rowCount, (row): number => numbers[row]!);
  }
  const cellOf = columnCells(table, column);
  return groupsOf(table.rowCount, (row): string => cellOf(row).trim());
}

/** Sets the clusters against a column, or against one number a row. Each value is a group. */
export async function agreement(
  session: Session,
  job: Job,
  reference: string | Int32Array,
): Promise<Agreement> {
  const groups =
    typeof reference === "string"
      ? columnGroups(await session.table(job.source, job.settings), reference)
      : groupsOf(reference.length, (row): number => reference[row]!);
  const rows = groups.reduce((count, group): number => count + Number(group > 0), 0);
  if (rows === 0) {
    throw new CoppiceError(
      "empty-column",
      `Column ${quoted(`${reference}`)} has no values to compare with.`,
    );
  }
  const { call, result } = await session.clustered(job);
  return { adjustedRand: call((core): number => core.agreement(result, groups)), rows };
}
