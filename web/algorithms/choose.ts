import type { Algorithm } from "../model/algorithm.js";
import { CoppiceError } from "../model/errors.js";
import type { DataKind } from "../model/features.js";
import { dataParameters, type Settings } from "../model/options.js";
import { checkValue } from "../model/parameters.js";
import { algorithmNamed, algorithmParameter, algorithms } from "./index.js";

function takes(algorithm: Algorithm, name: string): boolean {
  return algorithm.parameters.some((parameter): boolean => parameter.name === name);
}

function usualFor(kind: DataKind, settings: Settings): string {
  if (kind === "alleles") return "mst";
  if (kind === "categorical" || kind === "baskets") return "rock";
  return settings.k === undefined ? "hybrid" : "lumbermark";
}

function misplaced(name: string, algorithm: Algorithm): CoppiceError {
  const owners = algorithms.filter((other): boolean => takes(other, name));
  return new CoppiceError(
    "invalid-option",
    owners.length === 0
      ? `There is no option "${name}".`
      : `${name} does not apply to ${algorithm.name}; it belongs to ${owners.map((owner): string => owner.name).join(", ")}.`,
  );
}

/** The algorithm asked for; else the usual one for the data, or the first to take the parameters. */
export function chooseAlgorithm(settings: Settings, kind: DataKind): Algorithm {
  const general = [algorithmParameter, ...dataParameters].map(({ name }): string => name);
  const given = Object.keys(settings).filter(
    (name): boolean => settings[name] !== undefined && !general.includes(name),
  );
  const candidates =
    settings.algorithm === undefined
      ? [algorithmNamed(usualFor(kind, settings))!, ...algorithms]
      : [algorithmNamed(checkValue(algorithmParameter, settings.algorithm))!];
  const strangers = (algorithm: Algorithm): string[] =>
    given.filter((name): boolean => !takes(algorithm, name));
  const best = candidates.reduce(
    (a, b): Algorithm => (strangers(b).length < strangers(a).length ? b : a),
  );
  const [stranger] = strangers(best);
  if (stranger !== undefined) throw misplaced(stranger, best);
  return best;
}
