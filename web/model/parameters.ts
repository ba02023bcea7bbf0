import { CoppiceError } from "./errors.js";

export type ParameterValue = number | boolean | string | readonly string[];
export type ParameterValues = Record<string, ParameterValue | undefined>;

interface Declared {
  /** In camelCase; flags and attributes use its kebab-case form. */
  readonly name: string;
  readonly label: string;
  /** What it does and what happens when it is left out. */
  readonly help: string;
  /** Shown on the first screen, not under "more". */
  readonly main?: boolean;
  /** Parameters that cannot be given together with this one. */
  readonly excludes?: readonly string[];
}

export interface NumberParameter extends Declared {
  readonly kind: "integer" | "number";
  readonly min: number;
  readonly max?: number;
}

/** One option, declared once. Validation, controls, links, attributes, flags and help follow. */
export type Parameter =
  | NumberParameter
  | (Declared & { readonly kind: "choice"; readonly choices: readonly string[] })
  | (Declared & { readonly kind: "boolean" | "text" | "list" });

type ValueOf<P extends Parameter> = P extends { choices: readonly (infer Choice)[] }
  ? Choice
  : {
      integer: number;
      number: number;
      choice: string;
      boolean: boolean;
      text: string;
      list: readonly string[];
    }[P["kind"]];

/** The options that a union of literally typed parameters declares. */
export type OptionsOf<P extends Parameter> = {
  -readonly [Each in P as Each["name"]]?: ValueOf<Each> | undefined;
};

export function kebabCase(name: string): string {
  return name.replace(/[A-Z]/g, (letter: string): string => `-${letter.toLowerCase()}`);
}

/** The values that a parameter takes, to follow "must be". */
export function describeRange(parameter: Parameter): string {
  switch (parameter.kind) {
    case "integer":
    case "number": {
      const noun = parameter.kind === "integer" ? "a whole number" : "a number";
      return parameter.max === undefined
        ? `${noun} of at least ${parameter.min}`
        : `${noun} from ${parameter.min} to ${parameter.max}`;
    }
    case "choice":
      return `one of ${parameter.choices.join(", ")}`;
    case "boolean":
      return "true or false";
    case "text":
      return "text";
    case "list":
      return "a list of texts";
  }
}

function accepts(parameter: Parameter, value: unknown): value is ParameterValue {
  switch (parameter.kind) {
    case "integer":
    case "number":
      return (
        typeof value === "number" &&
        (parameter.kind === "integer" ? Number.isInteger(value) : Number.isFinite(value)) &&
        value >= parameter.min &&
        value <= (parameter.max ?? Number.POSITIVE_INFINITY)
      );
    case "choice":
      return typeof value === "string" && parameter.choices.includes(value);
    case "boolean":
      return typeof value === "boolean";
    case "text":
      return typeof value === "string";
    case "list":
      return Array.isArray(value) && value.every((item): boolean => typeof item === "string");
  }
}

export function invalidValue(name: string, wanted: string, value: unknown): CoppiceError {
  const isOpaque = (typeof value === "object" && value !== null) || typeof value === "function";
  const opaque = Array.isArray(value) ? "that array" : `that ${typeof value}`;
  const shown = isOpaque ? opaque : typeof value === "string" ? `"${value}"` : String(value);
  return new CoppiceError("invalid-option", `${name} must be ${wanted}, not ${shown}.`);
}

export function checkValue(parameter: Parameter, value: unknown): ParameterValue {
  // Missing codes and headerless columns are naturally written as numbers.
  const given =
    parameter.kind === "list" && Array.isArray(value)
      ? value.map((item): unknown => (typeof item === "number" ? String(item) : item))
      : value;
  if (accepts(parameter, given)) return given;
  throw invalidValue(parameter.name, describeRange(parameter), value);
}

/** The checked values of `parameters` that `options` gives; other keys are passed over. */
export function pickValues(parameters: readonly Parameter[], options: object): ParameterValues {
  const given = options as Record<string, unknown>;
  const values: ParameterValues = {};
  for (const parameter of parameters) {
    if (given[parameter.name] === undefined) continue;
    const rival = parameter.excludes?.find((name): boolean => given[name] !== undefined);
    if (rival) {
      throw new CoppiceError("invalid-option", `Give ${parameter.name} or ${rival}, not both.`);
    }
    values[parameter.name] = checkValue(parameter, given[parameter.name]);
  }
  return values;
}

/** What a flag, an attribute or a part of a link means, unchecked. `\,` is a comma within an item. */
export function readValue({ kind }: Parameter, text: string): ParameterValue {
  switch (kind) {
    case "integer":
    case "number":
      return text.trim() === "" || Number.isNaN(+text) ? text : +text;
    case "boolean":
      return text === "" || text === "true" || (text !== "false" && text);
    case "list":
      return (text.match(/(?:\\.|[^,])+/gs) ?? []).map((item): string =>
        item.trim().replace(/\\([,\\])/g, "$1"),
      );
    default:
      return text;
  }
}

export function parseValue(parameter: Parameter, text: string): ParameterValue {
  return checkValue(parameter, readValue(parameter, text));
}

/** The text that `parseValue` reads back as `value`. */
export function printValue(value: ParameterValue): string {
  if (typeof value !== "object") return String(value);
  return value.map((item): string => item.replace(/[,\\]/g, "\\$&")).join(",");
}
