import { dataParameters, type Settings } from "../model/options.js";
import { checkValue, type Parameter, pickValues } from "../model/parameters.js";
import { chooseAlgorithm } from "./choose.js";
import { algorithmNamed, algorithmParameter, algorithmParameters } from "./index.js";

/** Every option that can be part of a job's settings, each name once. */
export const settingParameters: readonly Parameter[] = [
  algorithmParameter,
  ...algorithmParameters,
  ...dataParameters,
];

/**
 * Makes the checks that need no data, so that a slip is reported before a large file is read.
 * Ranges differ between algorithms, so where none is named they wait until the data has chosen one.
 */
export function checkSettings(options: object): Settings {
  const given = options as Settings;
  // Whatever the kind of data, this refuses options that no one algorithm takes.
  chooseAlgorithm(given, "numeric");
  const named = algorithmNamed(given.algorithm);
  const settings: Settings = pickValues([algorithmParameter, ...dataParameters], given);
  if (named) return { ...settings, ...pickValues(named.parameters, given) };
  for (const parameter of algorithmParameters) {
    const value = given[parameter.name];
    if (value === undefined) continue;
    const isNumber = typeof value === "number" && "min" in parameter;
    settings[parameter.name] = isNumber ? value : checkValue(parameter, value);
  }
  return settings;
}
