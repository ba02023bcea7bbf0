// The algorithm and its parameters, from the descriptors. Call these within an effect.

import type { TemplateResult } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { algorithmNamed, algorithms } from "../algorithms/index.js";
import type { Algorithm } from "../model/algorithm.js";
import type { Parameter } from "../model/parameters.js";
import type { Cut } from "../model/result.js";
import { areStrokes, isSameSource } from "../state/analysis.js";
import type { Store } from "../state/store.js";
import { type Choice, menu } from "../views/menu.js";
import { parameterField } from "../views/parameter-field.js";
import { lengthUnit } from "./sentences.js";

/** The clusters on show, if they are of the chosen rows and by the chosen algorithm. */
export function relevantCut(store: Store): Cut | undefined {
  const [chosen, outcome] = [store.chosen.value, store.outcome.value];
  if (!chosen || !outcome) return undefined;
  if (!areStrokes(chosen, outcome.job) && !isSameSource(chosen, outcome.job)) return undefined;
  const { algorithm = outcome.cut.settings.algorithm } = chosen.settings;
  return algorithm === outcome.cut.settings.algorithm ? outcome.cut : undefined;
}

export function chosenAlgorithm(store: Store): Algorithm | undefined {
  return algorithmNamed(
    store.chosen.value?.settings.algorithm ?? relevantCut(store)?.settings.algorithm,
  );
}

export function algorithmPicker(store: Store): TemplateResult {
  const given = store.chosen.value?.settings.algorithm ?? "";
  const resolved = given ? undefined : chosenAlgorithm(store);
  const automatic = resolved ? `${resolved.title} (automatic)` : "Automatic";
  const choices = algorithms.map(({ name, title }): Choice => [name, title]);
  return menu("Algorithm", [["", automatic], ...choices], given, (name): void =>
    store.setAlgorithm(name || undefined),
  );
}

export function parameterControls(
  store: Store,
  isShown: (parameter: Parameter) => boolean,
): unknown {
  const cut = relevantCut(store);
  const given = store.chosen.value?.settings ?? {};
  const field = (parameter: Parameter): TemplateResult =>
    parameterField(parameter, {
      given: given[parameter.name],
      resolved: cut?.settings[parameter.name],
      limit: cut?.distinctRows,
      unit: parameter.name === "threshold" ? lengthUnit(cut?.settings.metric) : undefined,
      onChange: (value): void => store.set({ [parameter.name]: value }),
    });
  // Not lit's `repeat`, which leaves a node behind for each item that it removes.
  return chosenAlgorithm(store)
    ?.parameters.filter(isShown)
    .map((parameter): unknown => keyed(parameter.name, field(parameter)));
}
