import {
  fromNativeParameters,
  type NativeCurve,
  type NativeMessage,
  type NativeTrace,
  toNotice,
} from "../engine/native-values.js";
import type { Notice } from "../model/errors.js";
import type { Job } from "../model/job.js";
import type { Alternative, Curve, Cut, Details, Tree } from "../model/result.js";
import type { Trace } from "../model/trace.js";
import { handOver } from "../session/query.js";
import { type Clustered, isTable, type Session } from "../session/session.js";

function wordsFor({ algorithm }: Clustered, message: NativeMessage): Notice {
  return toNotice(message, algorithm.sentences);
}

export async function cut(session: Session, job: Job): Promise<Cut> {
  const clustered = await session.clustered(job);
  const { algorithm, data, dataset, features, result } = clustered;
  const { resolved, notices, alternatives, ...arrays } = result.cut();
  return handOver({
    ...arrays,
    clusterCount: arrays.sizes.length - 1,
    treeId: clustered.treeId,
    distinctRows: dataset.distinctRows(),
    dataKind: clustered.kind,
    settings: {
      algorithm: algorithm.name,
      ...fromNativeParameters(algorithm, resolved),
      ...features.settings,
    },
    notices: [
      ...(isTable(data) ? data.notices : []),
      // Published ROCK makes a cluster even of a row without values.
      ...features.notices.filter(
        ({ code }): boolean => code !== "missing-rows" || arrays.sizes[0]! > 0,
      ),
      ...notices.map((notice): Notice => wordsFor(clustered, notice)),
    ],
    alternatives: alternatives.map(
      ({ description, parameters }): Alternative => ({
        description: wordsFor(clustered, description).message,
        parameters: fromNativeParameters(algorithm, parameters),
      }),
    ),
  });
}

export async function tree(session: Session, job: Job): Promise<Tree> {
  return handOver((await session.clustered(job)).result.tree());
}

export async function trace(session: Session, job: Job): Promise<Trace> {
  const clustered = await session.clustered(job);
  const native = clustered.call(
    (_core, run): NativeTrace => clustered.fit.trace(run, clustered.result),
  );
  const captions = native.captions.map((step): string => wordsFor(clustered, step).message);
  return handOver({ ...native, captions });
}

export async function details(session: Session, job: Job): Promise<Details> {
  const { call, fit, result } = await session.clustered(job);
  return handOver(call((_core, run): Details => fit.details(run, result)));
}

export async function curves(session: Session, job: Job): Promise<Curve[]> {
  const clustered = await session.clustered(job);
  return clustered
    .call((_core, run): NativeCurve[] => clustered.fit.curves(run, clustered.result))
    .map((curve): Curve => ({ ...curve, title: wordsFor(clustered, curve.title).message }));
}

export interface EngineState {
  threads: number;
  /** The size that the heap has grown to, and how much of it is in use. */
  heapBytes: number;
  usedBytes: number;
}

export async function engine(session: Session): Promise<EngineState> {
  const { core, defaultThreads } = await session.engine();
  return { threads: defaultThreads, heapBytes: core.heapBytes(), usedBytes: core.usedBytes() };
}
