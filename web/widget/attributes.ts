import { algorithmParameters } from "../algorithms/index.js";
import { checkSettings, settingParameters } from "../algorithms/settings.js";
import { type ReadOptions, readParameters, type Settings } from "../model/options.js";
import {
  invalidValue,
  kebabCase,
  type Parameter,
  type ParameterValues,
  pickValues,
  readValue,
} from "../model/parameters.js";
import { type Look, lookParameters, viewOf, widgetControls } from "../stage/look.js";
import type { View } from "../state/view.js";

/** What an element's attributes ask for. */
export interface Attributes {
  settings: Settings;
  read: ReadOptions;
  view: View;
  controls: readonly string[];
  autoplay: boolean;
}

export const attributeNames: string[] = [
  "src",
  ...[...settingParameters, ...readParameters, ...lookParameters].map(({ name }): string =>
    kebabCase(name),
  ),
];

const usualControls: readonly string[] = ["parameters", "timeline", "legend"];

function valuesOf(element: Element, parameters: readonly Parameter[]): ParameterValues {
  const values: ParameterValues = {};
  for (const parameter of parameters) {
    const text = element.getAttribute(kebabCase(parameter.name));
    if (text !== null) values[parameter.name] = readValue(parameter, text);
  }
  return values;
}

function checkControls(list: readonly string[]): readonly string[] {
  const given = list.flatMap((item): string[] => item.split(/\s+/));
  const parameters = algorithmParameters.map(({ name }): string => kebabCase(name));
  const known = [...widgetControls, "all", "none", ...parameters];
  const stranger = given.find((name): boolean => !known.includes(name));
  if (stranger) throw invalidValue("controls", `a list from ${known.join(", ")}`, stranger);
  // A bare `controls`, as on a video, asks for them all.
  return given.length === 0 || given.includes("all") ? [...widgetControls, ...given] : given;
}

export function readAttributes(element: Element): Attributes {
  const look: Look = pickValues(lookParameters, valuesOf(element, lookParameters));
  return {
    settings: checkSettings(valuesOf(element, settingParameters)),
    read: pickValues(readParameters, valuesOf(element, readParameters)),
    view: viewOf(look),
    controls: look.controls ? checkControls(look.controls) : usualControls,
    autoplay: look.autoplay ?? true,
  };
}

/** Copies the widget's attributes, and no others, from the query and the fragment of a URL. */
export function copyFromUrl(element: Element, { search, hash }: Location): void {
  for (const [name, value] of new URLSearchParams(`${search}&${hash.slice(1)}`)) {
    if (attributeNames.includes(name)) element.setAttribute(name, value);
  }
}
