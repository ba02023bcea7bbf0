import type { Job } from "../model/job.js";
import type { Table } from "../model/table.js";
import type { Session } from "../session/session.js";

/** The whole table, for the library. The page asks for summaries and single rows instead. */
export function table(session: Session, job: Job): Promise<Table> {
  return session.table(job.source);
}
