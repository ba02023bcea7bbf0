// The columns that a result adds to its rows.
import { algorithmNamed, algorithmParameters } from "../../algorithms/index.js";
import { CoppiceError, type Notice } from "../../model/errors.js";
import type { Cuts, ExportOptions } from "../../model/exports.js";
import type { Job } from "../../model/job.js";
import type { Settings } from "../../model/options.js";
import { invalidValue, type Parameter } from "../../model/parameters.js";
import type { Cut } from "../../model/result.js";
import type { ExtraColumn } from "../../model/table.js";
import type { Session } from "../../session/session.js";
import { cut, details as detailsOf } from "../clustering.js";

const mostCuts = 100;

export interface Memberships {
  columns: ExtraColumn[];
  notices: Notice[];
}

/** The job's settings with one more value. Without an algorithm they choose one, as ever. */
function settingsAt(job: Job, shown: Cut, name: string, value: number): Settings {
  const algorithm = algorithmNamed(shown.settings.algorithm)!;
  const own = algorithm.parameters.find((other: Parameter): boolean => other.name === name);
  const settings: Settings = { ...job.settings, ...(own && { algorithm: algorithm.name }) };
  for (const rival of own?.excludes ?? []) delete settings[rival];
  return { ...settings, [name]: value };
}

async function atCuts(session: Session, job: Job, shown: Cut, cuts: Cuts): Promise<Memberships> {
  const { parameter } = cuts;
  const values = [...new Set(cuts.values)];
  if (!algorithmParameters.some((each): boolean => each.name === parameter && "min" in each)) {
    throw invalidValue("The cuts' parameter", "a numeric parameter of an algorithm", parameter);
  }
  if (values.length > mostCuts) {
    throw new CoppiceError("invalid-option", `Give up to ${mostCuts} cuts, not ${values.length}.`);
  }
  const columns: ExtraColumn[] = [];
  const messages = new Set<string>();
  for (const value of values) {
    if (typeof value !== "number") throw invalidValue("Each cut", "a number", value);
    const settings = settingsAt(job, shown, parameter, value);
    const other = await cut(session, { source: job.source, settings });
    columns.push({ name: `cluster_${parameter}_${value}`, values: other.labels });
    const { algorithm, scale } = other.settings;
    if (algorithm !== shown.settings.algorithm) {
      messages.add(`The columns for ${parameter} are by ${algorithm}, which takes that parameter.`);
    }
    if (scale !== shown.settings.scale) {
      messages.add(`The columns for ${parameter} are in the data's own units, not scaled.`);
    }
    if (job.edits?.length) messages.add("Cuts made by hand bear on the cluster column alone.");
  }
  const notices = Array.from(messages, (message): Notice => ({ code: "cuts-differ", message }));
  return { columns, notices };
}

/** `cluster`, and after it what `options` ask for. `shown` is the job's own result. */
export async function memberships(
  session: Session,
  job: Job,
  shown: Cut,
  { names, cuts, details }: ExportOptions,
): Promise<Memberships> {
  const columns: ExtraColumn[] = [{ name: "cluster", values: shown.labels }];
  const notices: Notice[] = [];
  if (names?.size) {
    const values = Array.from(shown.labels, (label): string => names.get(label) ?? "");
    columns.push({ name: "cluster_name", values });
  }
  if (details) {
    const { title, rowDetails } = algorithmNamed(shown.settings.algorithm)!;
    const figures = await detailsOf(session, job);
    for (const [detail, name] of Object.entries(rowDetails ?? {})) {
      columns.push({ name, values: figures[detail]! });
    }
    const message = `${title} has no figures of its own for each row.`;
    if (!rowDetails) notices.push({ code: "no-details", message });
  }
  const more = cuts ? await atCuts(session, job, shown, cuts) : { columns: [], notices: [] };
  return { columns: [...columns, ...more.columns], notices: [...notices, ...more.notices] };
}
