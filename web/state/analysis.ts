import type { EdgeEdit, Job, Source } from "../model/job.js";
import { dataParameters } from "../model/options.js";
import type { Anchor, Outline } from "../model/outline.js";
import type { Picture } from "../model/picture.js";
import type { Cut, Details, Tree } from "../model/result.js";
import type { View } from "./view.js";

export interface NamedSource extends Source {
  name: string;
  /** Which of the page's samples it is. */
  sample?: string;
  /** How it is first looked at. */
  view?: View;
  /** For points placed by hand: a number for each row that lasts from one stroke to the next. */
  rowIds?: Int32Array;
}

/** A name belongs to a colour slot, and waits at its row while its cluster is merged into another. */
export interface ClusterName extends Anchor {
  name: string;
}

/** All that the user chose. Everything else is derived from it. */
export interface Analysis extends Job {
  source: NamedSource;
  edits: readonly EdgeEdit[];
  names: readonly ClusterName[];
  /** The colour slots that these clusters had when last shown, by label. */
  slots?: Int32Array | undefined;
}

/** A result whose parts all belong to one job. */
export interface Outcome {
  job: Job & Pick<Analysis, "source" | "edits">;
  outline: Outline;
  cut: Cut;
  /** The same object for every cut of one tree. */
  tree: Tree;
  details?: Details | undefined;
  /** A drawing's comes with its result: while strokes follow each other, nothing else is asked. */
  picture?: Picture | undefined;
  /** Each label's colour slot, from 0; -1 for label 0. */
  slots: Int32Array;
}

let sourcesMade = 0;

export function fileSource(data: Source["data"], name: string): NamedSource {
  return { id: `source-${++sourcesMade}`, data, name };
}

export function jobOf({ source, settings, edits }: Outcome["job"]): Outcome["job"] {
  return { source, settings, edits };
}

export function isSameJob(a: Job | undefined, b: Job | undefined): boolean {
  return a?.source === b?.source && a?.settings === b?.settings && a?.edits === b?.edits;
}

/** Equal for jobs on the same rows. */
export function sourceKey({ source }: Job): string {
  return JSON.stringify([source.id, source.read, { ...source.join, data: undefined }]);
}

export function isSameSource(a: Job | undefined, b: Job | undefined): boolean {
  return !!a && !!b && sourceKey(a) === sourceKey(b);
}

/** Whether both are of points placed by hand, so that one follows the other as a drawing grows. */
export function areStrokes(a: Outcome["job"] | undefined, b: Outcome["job"]): boolean {
  return !!(a?.source.rowIds && b.source.rowIds);
}

/** Equal for jobs that place the same rows alike. */
export function pointsKey(job: Job): string {
  const options = dataParameters.map(({ name }): unknown => job.settings[name]);
  return sourceKey(job) + JSON.stringify(options);
}
