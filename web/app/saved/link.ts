// A link holds settings, and at most the name of a sample. They follow the #, so no server sees them.
import { checkSettings, settingParameters } from "../../algorithms/settings.js";
import { CoppiceError } from "../../model/errors.js";
import { type ReadOptions, readParameters, type Settings } from "../../model/options.js";
import {
  kebabCase,
  type Parameter,
  type ParameterValues,
  pickValues,
  printValue,
  readValue,
} from "../../model/parameters.js";
import { lookOf, lookParameters, viewOf } from "../../stage/look.js";
import type { View } from "../../state/view.js";
import { type Sample, sampleNamed } from "../samples.js";

const version = 1;

export interface Link {
  sample?: Sample | undefined;
  settings: Settings;
  read: ReadOptions;
  view: View;
}

const viewParameters: readonly Parameter[] = lookParameters.filter(
  ({ name }): boolean => name in lookOf({}),
);
const known: readonly Parameter[] = [...settingParameters, ...readParameters, ...viewParameters];

export function printLink({ sample, settings, read, view }: Link): string {
  const parts = new URLSearchParams({ v: String(version) });
  if (sample) parts.set("sample", sample.name);
  const values: ParameterValues = { ...settings, ...read, ...lookOf(view) };
  for (const { name } of known) {
    if (values[name] !== undefined) parts.set(kebabCase(name), printValue(values[name]));
  }
  return `#${parts}`;
}

function readParts(parts: URLSearchParams): Link {
  if (Number(parts.get("v")) > version) {
    throw new Error("It was made by a newer version of Coppice. Reload the page to update it.");
  }
  if (parts.get("v") !== String(version)) throw new Error("It has no valid version.");
  const sample = sampleNamed(parts.get("sample") ?? undefined);
  if (parts.has("sample") && !sample)
    throw new Error(`There is no sample "${parts.get("sample")}".`);
  const values: ParameterValues = {};
  for (const [key, text] of parts) {
    if (key === "v" || key === "sample") continue;
    const parameter = known.find(({ name }): boolean => kebabCase(name) === key);
    if (!parameter) throw new Error(`There is no option "${key}".`);
    values[parameter.name] = readValue(parameter, text);
  }
  const settings = checkSettings(
    Object.fromEntries(settingParameters.map(({ name }): unknown[] => [name, values[name]])),
  );
  const view = viewOf(pickValues(viewParameters, values));
  return { sample, settings, read: pickValues(readParameters, values), view };
}

/** Undefined for an address that holds no link. */
export function parseLink(hash: string): Link | undefined {
  if (!hash.includes("=")) return undefined;
  try {
    return readParts(new URLSearchParams(hash.slice(1)));
  } catch (thrown) {
    throw new CoppiceError("bad-link", `This link cannot be used. ${(thrown as Error).message}`);
  }
}
