import { algorithmParameter, algorithms } from "../algorithms/index.js";
import { dataParameters, readParameters } from "../model/options.js";
import type { Parameter } from "../model/parameters.js";
import { exportParameters, threadsParameter } from "../model/run-options.js";
import { formats } from "./formats.js";

export interface FlagGroup {
  title: string;
  about?: string;
  parameters: readonly Parameter[];
}

/** The options that only the command line has. */
export interface CommandOptions {
  format?: string;
  output?: string;
  cuts?: string;
  details?: boolean;
  nameColumn?: string;
  join?: string;
  joinKey?: string;
  threads?: number;
  quiet?: boolean;
  help?: boolean;
  version?: boolean;
}

export const commandParameters: readonly Parameter[] = [
  {
    name: "format",
    kind: "choice",
    choices: formats.map(({ name }): string => name),
    label: "Format",
    help: "One of the formats below. Left out, it follows the extension of --output, or is csv.",
  },
  {
    name: "output",
    kind: "text",
    label: "Output",
    help: "The file to write. Left out, standard output.",
  },
  {
    name: "cuts",
    kind: "text",
    label: "More cuts",
    help: "Add each row's cluster at several values of one parameter, as in threshold=4,7,15.",
  },
  ...exportParameters,
  {
    name: "join",
    kind: "text",
    label: "Second file",
    help: "A second file, whose columns are added to the rows that share its key.",
  },
  {
    name: "joinKey",
    kind: "text",
    label: "Key",
    help: "The key column of --join, as NAME or NAME=OTHER. Left out, the best match.",
  },
  threadsParameter,
  { name: "quiet", kind: "boolean", label: "Quiet", help: "Print no notices and no progress." },
  { name: "help", kind: "boolean", label: "Help", help: "Print this help." },
  { name: "version", kind: "boolean", label: "Version", help: "Print the version." },
];

export const shortFlags: Readonly<Record<string, string>> = {
  k: "k",
  output: "o",
  quiet: "q",
  help: "h",
  version: "v",
};

export const flagGroups: readonly FlagGroup[] = [
  { title: "Clustering", parameters: [algorithmParameter, ...dataParameters] },
  ...algorithms.map(
    ({ name, whenToChoose, parameters }): FlagGroup => ({
      title: `--algorithm ${name}`,
      about: whenToChoose,
      parameters,
    }),
  ),
  { title: "Reading (each is worked out when left out)", parameters: readParameters },
  { title: "Output and running", parameters: commandParameters },
];
