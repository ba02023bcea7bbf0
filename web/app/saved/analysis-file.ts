// An analysis as plain data, for a file or for the browser's storage.
import * as v from "valibot";
import { checkSettings } from "../../algorithms/settings.js";
import { CoppiceError } from "../../model/errors.js";
import { type ReadOptions, readParameters, type Settings } from "../../model/options.js";
import { pickValues } from "../../model/parameters.js";
import { type Analysis, fileSource } from "../../state/analysis.js";
import type { View } from "../../state/view.js";

export const version: number = 1;

const index = v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(2 ** 31 - 1));
const options = v.record(v.string(), v.unknown());
const read = v.optional(
  v.pipe(
    options,
    v.transform((given): ReadOptions => pickValues(readParameters, given)),
  ),
);
const text = v.optional(v.string());
const flag = v.optional(v.boolean());

const schema = v.object({
  version: v.literal(version),
  name: v.string(),
  sample: text,
  data: v.blob(),
  read,
  join: v.optional(v.object({ data: v.blob(), read, key: text, otherKey: text })),
  settings: v.pipe(
    options,
    v.transform((given): Settings => checkSettings(given)),
  ),
  edits: v.array(v.object({ source: index, target: index, cut: v.boolean() })),
  names: v.array(v.object({ row: index, slot: index, name: v.string() })),
  /** Each cluster's colour slot, from label 1. */
  slots: v.optional(v.array(index)),
  view: v.object({
    axes: v.optional(
      v.union([v.picklist(["projection", "tree"]), v.tuple([v.string(), v.string()])]),
    ),
    colourBy: text,
    labelBy: v.optional(v.union([v.string(), v.literal(true)])),
    edges: flag,
    centres: flag,
    numbers: flag,
  }),
});

export interface AnalysisRecord extends Record<string, unknown> {
  version: number;
  data: Blob;
  join?: { data: Blob } | undefined;
}

export function damaged(): CoppiceError {
  return new CoppiceError(
    "damaged-analysis",
    "This saved analysis is damaged or incomplete, and was not opened. Try another copy of it.",
  );
}

export function checkVersion(found: unknown): void {
  if (typeof found !== "number" || !(found > version)) return;
  throw new CoppiceError(
    "newer-analysis",
    `This analysis was saved by a newer Coppice (format ${found}; this page reads format ${version}). Update the page and open it again.`,
  );
}

export function toRecord(analysis: Analysis, view: View): AnalysisRecord {
  const { source, settings, edits, names, slots } = analysis;
  const { name, sample, data, read, join } = source;
  const colours = slots && Array.from(slots.subarray(1));
  return {
    version,
    name,
    sample,
    data: data as Blob,
    read,
    join,
    settings,
    edits,
    names,
    slots: colours,
    view,
  };
}

/** The analysis opens with the view that it was saved with. */
export function fromRecord(record: unknown): Analysis {
  checkVersion((record as AnalysisRecord | undefined)?.version);
  try {
    const parsed = v.parse(schema, record);
    const { name, sample, data, read, join, view, slots, settings, edits, names } = parsed;
    const source = { ...fileSource(data, name), sample, read, view };
    return {
      source: join ? { ...source, join: { ...join, id: `${source.id}-join` } } : source,
      settings,
      edits,
      names,
      slots: slots && Int32Array.from([-1, ...slots]),
    };
  } catch {
    throw damaged();
  }
}
