import { kebabCase, type Parameter } from "../model/parameters.js";
import { type FlagGroup, flagGroups, shortFlags } from "./flags.js";
import { formats } from "./formats.js";

const width = 100;
const helpColumn = 28;

const usage: string = `Usage: coppice FILE [options]

Clusters the rows of a table. FILE is CSV, TSV, xlsx, JSON or Parquet; - is standard input.
The result goes to standard output, notices and progress to standard error.

  coppice points.csv -o labelled.csv
  coppice points.csv --algorithm mst --k 3 --columns x,y --format labels
  coppice alleles.tsv --missing 0 --threshold 7`;

function wrap(text: string, indent: number): string {
  const lines = text.match(new RegExp(`\\S.{0,${width - indent - 1}}(?= |$)|\\S+`, "g")) ?? [];
  return lines.join(`\n${" ".repeat(indent)}`);
}

function entry(term: string, help: string): string {
  return `${term} `.padEnd(helpColumn) + wrap(help, helpColumn);
}

const placeholders: Record<Parameter["kind"], string> = {
  integer: " N",
  number: " X",
  choice: " NAME",
  text: " TEXT",
  list: " A,B",
  boolean: "",
};

function describeFlag(parameter: Parameter): string {
  const short = shortFlags[parameter.name];
  const flag = `  ${short ? `-${short}, ` : ""}--${kebabCase(parameter.name)}${placeholders[parameter.kind]}`;
  const isListed = parameter.kind !== "choice" || parameter.name === "format";
  const choices = isListed ? "" : ` One of: ${parameter.choices.join(" | ")}`;
  return entry(flag, parameter.help + choices);
}

function describeGroup({ title, about, parameters }: FlagGroup): string {
  const lines = [title, ...(about ? [`  ${wrap(about, 2)}`] : []), ...parameters.map(describeFlag)];
  return lines.join("\n");
}

export function helpText(): string {
  const switches = "A switch such as --header is turned off by --no-header or --header=false.";
  const formatList = [
    "Formats",
    ...formats.map(({ name, help }): string => entry(`  ${name}`, help)),
  ];
  return `${[usage, ...flagGroups.map(describeGroup), formatList.join("\n"), switches].join("\n\n")}\n`;
}
