// What the store asks beside the clusters, to carry controls and colours from one result to the next.
import type { Job } from "../model/job.js";
import type { Anchor, Outline } from "../model/outline.js";
import { handOver } from "../session/query.js";
import { isTable, type Session } from "../session/session.js";

export async function outline(session: Session, job: Job): Promise<Outline> {
  const data = await session.data(job.source);
  if (!isTable(data)) return { rowCount: data.values.length / data.dimensions, columns: [] };
  const columns: Outline["columns"] = data.columns.map(
    ({ name, role }): Outline["columns"][number] => ({ name, role }),
  );
  return { rowCount: data.rowCount, columns };
}

/** A colour slot for each label, following the former result's labels (by row) and slots. */
export async function colourSlots(
  session: Session,
  job: Job,
  formerLabels: Int32Array,
  formerSlots: Int32Array,
  anchors: readonly Anchor[],
): Promise<Int32Array> {
  const { call, result } = await session.clustered(job);
  const pairs = Int32Array.from(anchors.flatMap(({ row, slot }): number[] => [row, slot]));
  return handOver(
    call((core): Int32Array => core.colourSlots(result, formerLabels, formerSlots, pairs)),
  );
}
