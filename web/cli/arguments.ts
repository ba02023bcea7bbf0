import { parseArgs } from "node:util";
import { checkSettings, settingParameters } from "../algorithms/settings.js";
import { CoppiceError } from "../model/errors.js";
import type { Cuts, ExportOptions } from "../model/exports.js";
import { type ReadOptions, readParameters, type Settings } from "../model/options.js";
import {
  kebabCase,
  type Parameter,
  type ParameterValues,
  pickValues,
  readValue,
} from "../model/parameters.js";
import { type CommandOptions, commandParameters, shortFlags } from "./flags.js";

export interface Invocation extends CommandOptions {
  file: string | undefined;
  read: ReadOptions;
  settings: Settings;
  exporting: ExportOptions;
}

const byFlag: ReadonlyMap<string, Parameter> = new Map(
  [...settingParameters, ...readParameters, ...commandParameters].map(
    (parameter): [string, Parameter] => [kebabCase(parameter.name), parameter],
  ),
);

export function usageError(message: string): CoppiceError {
  return new CoppiceError("invalid-option", `${message} See coppice --help.`);
}

/** Writes the options that a message names as they are typed: minSamples as min-samples. */
export function withFlagNames(message: string): string {
  return message.replace(/(?<!["-])\b[a-z]+[A-Z]\w*/g, (word: string): string =>
    byFlag.has(kebabCase(word)) ? kebabCase(word) : word,
  );
}

/** Joins `--header false`, and turns `--no-header`, into the form `--header=false`. */
function withInlineSwitches(args: readonly string[]): string[] {
  const isSwitch = (flag: string | undefined): boolean =>
    !!flag?.startsWith("--") && byFlag.get(flag.slice(2))?.kind === "boolean";
  const joined: string[] = [];
  for (const arg of args) {
    const positive = arg.replace(/^--no-/, "--");
    if (/^(true|false)$/.test(arg) && isSwitch(joined.at(-1)))
      joined.push(`${joined.pop()}=${arg}`);
    else joined.push(positive !== arg && isSwitch(positive) ? `${positive}=false` : arg);
  }
  return joined;
}

function optionOf([flag, { name, kind }]: [string, Parameter]): [string, object] {
  const short = shortFlags[name];
  return [flag, { type: kind === "boolean" ? "boolean" : "string", ...(short && { short }) }];
}

function parseCuts(text: string): Cuts {
  const [, flag = "", list = ""] = /^([\w-]+)=(.+)$/.exec(text) ?? [];
  const parameter = byFlag.get(flag);
  const values = parameter && list.split(",").map((item): unknown => readValue(parameter, item));
  if (parameter && values?.every((value): value is number => typeof value === "number")) {
    return { parameter: parameter.name, values };
  }
  throw usageError(`--cuts takes a parameter and numbers, as in threshold=4,7,15, not "${text}".`);
}

export function parseArguments(args: readonly string[]): Invocation {
  // Not strict, since that refuses values such as `--missing -999`.
  const { tokens, positionals } = parseArgs({
    args: withInlineSwitches(args),
    options: Object.fromEntries(Array.from(byFlag, optionOf)) as Record<string, never>,
    strict: false,
    tokens: true,
  });
  const values: ParameterValues = {};
  for (const token of tokens) {
    if (token.kind !== "option") continue;
    const parameter = byFlag.get(token.name);
    if (!parameter) {
      const flag = kebabCase(token.name);
      const hint = byFlag.has(flag) ? ` Write --${flag}.` : "";
      throw usageError(`There is no option ${token.rawName}.${hint}`);
    }
    const isMissing = token.value === undefined || (!token.inlineValue && /^--./.test(token.value));
    if (isMissing && parameter.kind !== "boolean") {
      throw usageError(`${token.rawName} needs a value.`);
    }
    const [earlier, value] = [values[parameter.name], readValue(parameter, token.value ?? "")];
    // A repeated list adds to itself, since dropping the first would go unnoticed.
    values[parameter.name] = Array.isArray(earlier) ? earlier.concat(value) : value;
  }
  if (positionals.length > 1) {
    throw usageError(`Give one file, not ${positionals.length}: ${positionals.join(", ")}.`);
  }
  const settings = settingParameters.map(({ name }): [string, unknown] => [name, values[name]]);
  const command: CommandOptions = pickValues(commandParameters, values);
  const { cuts, details, nameColumn, format, output = "" } = command;
  const unwritten = /\.(?:parquet|gz|zip|xls|ods|jsonl)$/i.exec(output);
  if (unwritten && !format) {
    throw usageError(
      `No format is written as ${unwritten[0]}. Choose another name, or set --format.`,
    );
  }
  return {
    ...command,
    exporting: { cuts: cuts === undefined ? undefined : parseCuts(cuts), details, nameColumn },
    file: positionals[0],
    read: pickValues(readParameters, values),
    settings: checkSettings(Object.fromEntries(settings)),
  };
}
