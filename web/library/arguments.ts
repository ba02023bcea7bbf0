// A caller's arguments arrive as unknown, and are checked here before any work starts.
import { checkSettings } from "../algorithms/settings.js";
import { CoppiceError } from "../model/errors.js";
import { type ExportFormat, type ExportOptions, exportFormats } from "../model/exports.js";
import { plural, quoted } from "../model/format.js";
import { checkFileSize } from "../model/limits.js";
import { type ReadOptions, readParameters, type Settings } from "../model/options.js";
import { invalidValue, type Parameter, pickValues } from "../model/parameters.js";
import { exportParameters, threadsParameter } from "../model/run-options.js";
import type { Matrix, Table } from "../model/table.js";
import type { AskOptions } from "../worker/client.js";

type Given = Record<string, unknown>;

function invalidData(message: string): CoppiceError {
  return new CoppiceError("invalid-data", message);
}

function isObject(value: unknown): value is Given {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Bytes are copied, so that they can be handed to the worker. */
export function checkFile(input: unknown): Blob | Uint8Array {
  const isFile =
    typeof input === "string" ||
    input instanceof Blob ||
    input instanceof ArrayBuffer ||
    ArrayBuffer.isView(input);
  if (!isFile) throw invalidData("readTable takes a file's content: a Blob, bytes or text.");
  if (typeof input === "string") {
    if (!/^[^\n\r]{1,999}\.(?:[ct]sv|txt|xlsx|jsonl?|parquet|gz|zip)$/i.test(input)) {
      return new TextEncoder().encode(input);
    }
    throw invalidData(
      `readTable takes a file's content, not its path. Read ${quoted(input)} first.`,
    );
  }
  checkFileSize("size" in input ? input.size : input.byteLength);
  if (!ArrayBuffer.isView(input))
    return input instanceof Blob ? input : new Uint8Array(input.slice(0));
  return new Uint8Array(input.buffer, input.byteOffset, input.byteLength).slice();
}

function isTable(data: unknown): data is Table {
  return isObject(data) && Array.isArray(data.columns) && Array.isArray(data.files);
}

export function checkTable(table: unknown): Table {
  if (isTable(table)) return table;
  throw invalidData("This needs a table from readTable.");
}

/** A copy, so that the caller may reuse the array at once and the worker can be given this one. */
function copyNumbers(name: string, values: unknown): Float64Array {
  const isTyped = ArrayBuffer.isView(values) && "length" in values;
  if (!isTyped && !Array.isArray(values)) {
    throw invalidData(`${name} must be a typed array or an array of numbers.`);
  }
  const items = values as unknown[];
  // All items of a typed array are of one type.
  const stray = (isTyped ? Array.from(items.slice(0, 1)) : items).findIndex(
    (item): boolean => typeof item !== "number",
  );
  if (stray >= 0) throw invalidData(`${name}[${stray}] is not a number. Give one flat list.`);
  return new Float64Array(items as number[]);
}

export function checkData(data: unknown): Table | Matrix {
  if (isTable(data)) return data;
  if (!isObject(data) || !("dimensions" in data || "values" in data) || ArrayBuffer.isView(data)) {
    const hint = data instanceof Promise ? " This is a promise: await it." : "";
    throw invalidData(`The data must be a table from readTable, or { values, dimensions }.${hint}`);
  }
  const { values, dimensions } = data;
  if (typeof dimensions !== "number")
    throw invalidData("dimensions must be the number of columns.");
  // The worker checks the shape and the values.
  return { values: copyNumbers("values", values), dimensions };
}

export function checkLabels(labels: unknown, rowCount: number): Int32Array {
  const given = copyNumbers("labels", labels);
  if (given.length !== rowCount) {
    const counts = `${plural(given.length, "label")} for ${plural(rowCount, "row")}`;
    throw invalidData(`Give one label a row, not ${counts}.`);
  }
  const whole = new Int32Array(given);
  const stray = whole.findIndex((label, row): boolean => label !== given[row]);
  if (stray >= 0) throw invalidData(`labels[${stray}] is ${given[stray]}, not a whole number.`);
  return whole;
}

function splitControl(options: unknown = {}): { control: AskOptions; rest: Given } {
  if (!isObject(options)) throw invalidValue("The options", "an object", options);
  const { signal, onProgress, ...rest } = options;
  if (signal !== undefined && !(signal instanceof AbortSignal)) {
    throw invalidValue("signal", "an AbortSignal", signal);
  }
  if (onProgress !== undefined && typeof onProgress !== "function") {
    throw invalidValue("onProgress", "a function", onProgress);
  }
  return { control: { signal, onProgress: onProgress as AskOptions["onProgress"] }, rest };
}

/** The options of a call that takes only `parameters`, a signal and a progress callback. */
export function checkOptions<Values>(
  call: string,
  parameters: readonly Parameter[],
  options: unknown,
): { control: AskOptions; values: Values } {
  const { control, rest } = splitControl(options);
  const values = pickValues(parameters, rest);
  const stranger = Object.keys(rest).find(
    (name): boolean => rest[name] !== undefined && !Object.hasOwn(values, name),
  );
  if (stranger === undefined) return { control, values: values as Values };
  const names = parameters.map(({ name }): string => name).join(", ");
  throw new CoppiceError(
    "invalid-option",
    `${call} has no option "${stranger}". It takes ${names}.`,
  );
}

export function checkReadOptions(options: unknown): { control: AskOptions; values: ReadOptions } {
  const isNumbered = isObject(options) && typeof options.sheet === "number";
  const given = isNumbered ? { ...options, sheet: `${options.sheet}` } : options;
  return checkOptions("readTable", readParameters, given);
}

export function checkClusterOptions(options: unknown): { control: AskOptions; settings: Settings } {
  const { control, rest } = splitControl(options);
  const { threads: _, ...settings } = rest;
  const misplaced = readParameters.find(({ name }): boolean => rest[name] !== undefined);
  if (misplaced) {
    throw new CoppiceError("invalid-option", `${misplaced.name} is an option of readTable.`);
  }
  return {
    control: { ...control, ...pickValues([threadsParameter], rest) },
    settings: checkSettings(settings),
  };
}

export function checkExport(
  format: unknown,
  options: unknown = {},
): { name: ExportFormat; exporting: ExportOptions; changes: Given } {
  const name = exportFormats.find((each): boolean => each.name === format)?.name;
  const known = exportFormats.map((each): string => each.name).join(", ");
  if (!name) throw invalidValue("format", `one of ${known}`, format);
  if (!isObject(options)) throw invalidValue("The options", "an object", options);
  const { names, cuts, details: _details, nameColumn: _nameColumn, ...changes } = options;
  const isNames =
    names instanceof Map &&
    [...names].every(
      ([label, text]): boolean => Number.isInteger(label) && typeof text === "string",
    );
  if (names !== undefined && !isNames)
    throw invalidValue("names", "a Map from whole numbers to texts", names);
  const isCuts = isObject(cuts) && typeof cuts.parameter === "string" && Array.isArray(cuts.values);
  if (cuts !== undefined && !isCuts) throw invalidValue("cuts", "{ parameter, values }", cuts);
  return {
    name,
    exporting: { names, cuts, ...pickValues(exportParameters, options) } as ExportOptions,
    changes,
  };
}
