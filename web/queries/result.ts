import type { Job } from "../model/job.js";
import type { ClusterResult } from "../model/result.js";
import { handOver } from "../session/query.js";
import type { Session } from "../session/session.js";
import { cut, tree } from "./clustering.js";

/** The labels and the tree together, as the library and the command line give them. */
export async function result(session: Session, job: Job): Promise<ClusterResult> {
  const {
    cut: isCut,
    treeId: _,
    distinctRows: __,
    dataKind: ___,
    ...rest
  } = await cut(session, job);
  return handOver({ ...rest, edges: { ...(await tree(session, job)), cut: isCut } });
}
