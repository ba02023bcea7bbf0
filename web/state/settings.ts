// How one change to the settings bears on the others.
import { algorithmNamed, algorithmParameters } from "../algorithms/index.js";
import { dataParameters, type Settings } from "../model/options.js";
import { type Parameter, pickValues } from "../model/parameters.js";

export function isAlgorithmParameter(name: string): boolean {
  return algorithmParameters.some((parameter): boolean => parameter.name === name);
}

/** A change to `undefined` removes a setting; any other removes those that it excludes. */
export function mergeSettings(settings: Settings, changes: Settings): Settings {
  const merged: Settings = { ...settings, ...changes };
  const parameters: readonly Parameter[] = algorithmNamed(merged.algorithm)?.parameters ?? [];
  for (const { name, excludes = [] } of [...parameters, ...dataParameters]) {
    if (changes[name] === undefined) continue;
    for (const rival of excludes) merged[rival] = changes[rival];
  }
  return Object.fromEntries(
    Object.entries(merged).filter(([, value]): boolean => value !== undefined),
  );
}

/** The data options carry over to another algorithm, and so does a k that it can take. */
export function switchAlgorithm(settings: Settings, algorithm: string | undefined): Settings {
  const takesK = algorithmNamed(algorithm)?.parameters.some(({ name }): boolean => name === "k");
  const k = takesK ? settings.k : undefined;
  return mergeSettings(pickValues(dataParameters, settings), { algorithm, k });
}

export function changedSettings(a: Settings, b: Settings): string[] {
  return Object.keys({ ...a, ...b }).filter(
    (name): boolean => JSON.stringify(a[name]) !== JSON.stringify(b[name]),
  );
}
