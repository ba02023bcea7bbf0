import { CoppiceError } from "../model/errors.js";
import type { Settings } from "../model/options.js";
import { fileSource, type NamedSource } from "../state/analysis.js";

/** A file of public/samples. */
export interface Sample {
  name: string;
  title: string;
  settings: Settings;
}

export const samples: readonly Sample[] = [
  { name: "meadow", title: "Meadow", settings: {} },
  { name: "rings", title: "Rings", settings: {} },
  { name: "outliers", title: "Outliers", settings: {} },
  { name: "bridge", title: "Bridge", settings: {} },
  { name: "uneven", title: "Uneven groups", settings: {} },
  { name: "static", title: "Groups in static", settings: {} },
  { name: "noise", title: "Pure noise", settings: {} },
  { name: "spirals", title: "Spirals", settings: {} },
  { name: "penguins", title: "Penguins", settings: {} },
  { name: "iris", title: "Irises", settings: {} },
  { name: "digits", title: "Handwritten digits", settings: { scale: "none" } },
  { name: "airports", title: "Airports", settings: {} },
  { name: "earthquakes", title: "Earthquakes", settings: { columns: ["latitude", "longitude"] } },
  { name: "votes", title: "Votes in Congress", settings: { exclude: ["class"] } },
  { name: "zoo", title: "Zoo", settings: { exclude: ["class"] } },
  { name: "mushroom", title: "Mushrooms", settings: { exclude: ["class"] } },
];

export const firstSample: Sample = samples[0]!;

export function sampleNamed(name: string | undefined): Sample | undefined {
  return samples.find((sample): boolean => sample.name === name);
}

export async function fetchSample({ name, title }: Sample): Promise<NamedSource> {
  const response = await fetch(`samples/${name}.csv`).catch((): undefined => undefined);
  if (!response?.ok) {
    throw new CoppiceError(
      "sample-unavailable",
      `The sample "${title}" could not be fetched. Check the connection and try again.`,
    );
  }
  return { ...fileSource(await response.blob(), `${name}.csv`), sample: name };
}
