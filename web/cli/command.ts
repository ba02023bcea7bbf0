import { readFileSync } from "node:fs";
import { extname } from "node:path";
import { threadsFor } from "../engine/engine.js";
import { loadNodeEngine } from "../engine/load-node.js";
import { describeReading } from "../model/describe-reading.js";
import { plural } from "../model/format.js";
import type { Job, Source } from "../model/job.js";
import type { Cut } from "../model/result.js";
import { cut } from "../queries/clustering.js";
import { createReporter } from "../session/reporter.js";
import { Session } from "../session/session.js";
import { type Invocation, parseArguments, usageError } from "./arguments.js";
import { checkOutput, readInput, writeOutput } from "./files.js";
import { type Format, formats } from "./formats.js";
import { helpText } from "./help.js";
import { say, showProgress } from "./messages.js";

const largeFileBytes = 1_000_000;

function version(): string {
  const manifest = readFileSync(new URL(import.meta.resolve("coppice/package.json")), "utf8");
  return (JSON.parse(manifest) as { version: string }).version;
}

function formatOf({ format, output }: Invocation): Format {
  const extension = extname(output ?? "").toLowerCase();
  const fits = ({ name, ending }: Format): boolean =>
    format ? name === format : ending !== undefined && extname(ending) === extension;
  const chosen = formats.find(fits) ?? formats[0]!;
  if (chosen.name === "xlsx" && output === undefined && process.stdout.isTTY) {
    throw usageError("A workbook is not text, so name a file for it with --output.");
  }
  return chosen;
}

async function sourceOf(file: string, { read, join, joinKey }: Invocation): Promise<Source> {
  if (join === undefined && joinKey !== undefined) throw usageError("--join-key needs --join.");
  const source = { id: file, data: await readInput(file), read };
  if (join === undefined) return source;
  const [key, otherKey = key] = joinKey?.split("=") ?? [];
  return {
    ...source,
    join: { id: join, data: new Blob([(await readInput(join)) as BlobPart]), key, otherKey },
  };
}

function summary({ clusterCount, labels, sizes, settings }: Cut): string {
  const unplaced = sizes[0] ? `, ${plural(sizes[0], "row")} in none` : "";
  return `${plural(clusterCount, "cluster")} in ${plural(labels.length, "row")} by ${settings.algorithm}${unplaced}.`;
}

/** Runs in this process: the command has no page to keep responsive, and a worker is slow to start. */
export async function runCommand(args: readonly string[]): Promise<void> {
  const invocation = parseArguments(args);
  if (invocation.help) return writeOutput([helpText()]);
  if (invocation.version) return writeOutput([`${version()}\n`]);
  const { file, join, quiet, settings, threads } = invocation;
  if (file === undefined) throw usageError("Name a file to cluster, or - for standard input.");
  const output = invocation.output === "-" ? undefined : invocation.output;
  const format = formatOf(invocation);
  if (output !== undefined) checkOutput(output, join === undefined ? [file] : [file, join]);

  const [engine, source] = await Promise.all([loadNodeEngine(), sourceOf(file, invocation)]);
  const session = new Session(async (): ReturnType<typeof loadNodeEngine> => engine);
  session.task = { threads, report: quiet ? (): void => {} : createReporter(showProgress) };
  // A thread takes a while to start, and can do so while a large file is read.
  if (source.data instanceof Uint8Array && source.data.length > largeFileBytes) {
    engine.core.startThreads(threadsFor(engine, session.task));
  }
  const job: Job = { source, settings };
  const { chunks, notices = [] } = await format.write(session, job, invocation.exporting);

  // Only now, so that a run that fails has said one thing.
  if (!quiet) {
    const clusters = await cut(session, job);
    const table = await session.table(source, settings);
    for (const line of describeReading(table, clusters.settings.columns)) say(line);
    for (const { message } of [...clusters.notices, ...notices]) say(message);
    say(summary(clusters));
  }
  await writeOutput(chunks, output);
}
