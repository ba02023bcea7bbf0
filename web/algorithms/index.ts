import type { Algorithm } from "../model/algorithm.js";
import type { Parameter } from "../model/parameters.js";
import { genie } from "./genie.js";
import { hdbscan } from "./hdbscan.js";
import { hybrid } from "./hybrid.js";
import { lumbermark } from "./lumbermark.js";
import { mst } from "./mst.js";
import { rock } from "./rock.js";

/** With their literal types, from which the library's option types are derived. */
export const descriptors = [hybrid, mst, hdbscan, lumbermark, genie, rock] as const;

export const algorithms: readonly Algorithm[] = descriptors;

export const algorithmParameter: Parameter = {
  name: "algorithm",
  kind: "choice",
  choices: algorithms.map((algorithm): string => algorithm.name),
  label: "Algorithm",
  help: "Left out, it follows the parameters given and the kind of data.",
};

export function algorithmNamed(name: unknown): Algorithm | undefined {
  return algorithms.find((algorithm): boolean => algorithm.name === name);
}

/** Every algorithm's parameters, each name once. */
export const algorithmParameters: readonly Parameter[] = algorithms
  .flatMap((algorithm): readonly Parameter[] => algorithm.parameters)
  .filter(
    (parameter, i, all): boolean =>
      all.findIndex(({ name }): boolean => name === parameter.name) === i,
  );
