// The command and the library call that give a result again.
import type { Cuts } from "../model/exports.js";
import type { Source } from "../model/job.js";
import type { Settings } from "../model/options.js";
import { kebabCase, type ParameterValue, printValue } from "../model/parameters.js";

export interface Recipe {
  fileName: string;
  read: Source["read"];
  settings: Settings;
  join?: { fileName: string; key?: string | undefined; otherKey?: string | undefined } | undefined;
  cuts?: Cuts | undefined;
}

type Option = [name: string, value: ParameterValue];

function given(options: object | undefined): Option[] {
  return Object.entries(options ?? {}).filter(([, value]): boolean => value !== undefined);
}

/** One word to a POSIX shell, whatever it holds. */
function word(text: string): string {
  return /^[\w.,/+-][\w.,/=+-]*$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

function flag([name, value]: Option): string {
  if (typeof value === "boolean") return `--${value ? "" : "no-"}${kebabCase(name)}`;
  const text = printValue(value);
  return `--${kebabCase(name)}${text.startsWith("-") ? "=" : " "}${word(text)}`;
}

function path(fileName: string): string {
  return fileName.startsWith("-") ? `./${fileName}` : fileName;
}

export function command({ fileName, read, settings, join, cuts }: Recipe): string {
  const more = {
    join: join && path(join.fileName),
    joinKey: join?.key && [join.key, join.otherKey].filter(Boolean).join("="),
    cuts: cuts && `${kebabCase(cuts.parameter)}=${cuts.values.join(",")}`,
  };
  const flags = [...given(settings), ...given(read), ...given(more)].map(flag);
  return ["coppice", word(path(fileName)), ...flags].join(" ");
}

function literal(options: object | undefined): string {
  const pairs = given(options).map(([name, value]): string => `${name}: ${JSON.stringify(value)}`);
  return pairs.length === 0 ? "" : `, { ${pairs.join(", ")} }`;
}

/** A module for Node. */
export function libraryCall({ fileName, read, settings }: Recipe): string {
  return `import { readFile } from "node:fs/promises";
import { cluster, readTable } from "coppice";

const table = await readTable(await readFile(${JSON.stringify(fileName)})${literal(read)});
const result = await cluster(table${literal(settings)});`;
}
