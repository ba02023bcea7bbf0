// What the bindings return, and its translation to the model through an algorithm's descriptor.
import { sharedSentences } from "../algorithms/shared.js";
import type { Algorithm, Sentences } from "../model/algorithm.js";
import type { Notice } from "../model/errors.js";
import type { ParameterValues } from "../model/parameters.js";
import type { Curve, Cut } from "../model/result.js";
import type { Trace } from "../model/trace.js";

export interface NativeMessage {
  code: string;
  values: number[];
}

export type NativeParameters = Record<string, number>;

export interface NativeCut extends Pick<Cut, "labels" | "sizes" | "cut" | "facts"> {
  resolved: NativeParameters;
  notices: NativeMessage[];
  alternatives: { description: NativeMessage; parameters: NativeParameters }[];
}

export type NativeTrace = Omit<Trace, "captions"> & { captions: NativeMessage[] };
export type NativeCurve = Omit<Curve, "title"> & { title: NativeMessage };

export function toNotice({ code, values }: NativeMessage, sentences: Sentences = {}): Notice {
  const sentence = sentences[code] ?? sharedSentences[code];
  if (!sentence) throw new Error(`the message "${code}" has no words`);
  return { code, message: sentence(...values) };
}

export function toNativeParameters(
  algorithm: Algorithm,
  values: ParameterValues,
): NativeParameters {
  const native: NativeParameters = {};
  for (const parameter of algorithm.parameters) {
    const value = values[parameter.name];
    if (value === undefined) continue;
    native[parameter.name] =
      parameter.kind === "choice" ? parameter.choices.indexOf(String(value)) : Number(value);
  }
  return native;
}

export function fromNativeParameters(
  algorithm: Algorithm,
  native: NativeParameters,
): ParameterValues {
  const values: ParameterValues = {};
  for (const parameter of algorithm.parameters) {
    const value = native[parameter.name];
    if (value === undefined) continue;
    if (parameter.kind === "choice") values[parameter.name] = parameter.choices[value];
    else values[parameter.name] = parameter.kind === "boolean" ? value !== 0 : value;
  }
  return values;
}
