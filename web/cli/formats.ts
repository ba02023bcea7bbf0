import { CoppiceError, type Notice } from "../model/errors.js";
import { type ExportFormat, type ExportOptions, exportFormats } from "../model/exports.js";
import type { Job } from "../model/job.js";
import { cut } from "../queries/clustering.js";
import { result } from "../queries/result.js";
import type { Session } from "../session/session.js";
import type { Chunks } from "./files.js";
import { jsonPieces, piecesOf } from "./json.js";

interface Output {
  chunks: Chunks;
  notices?: Notice[];
}

export interface Format {
  name: string;
  help: string;
  /** How the name of a file in this format ends. */
  ending?: string;
  write(session: Session, job: Job, options: ExportOptions): Promise<Output>;
}

function* labelLines(labels: Int32Array): Generator<string> {
  for (const piece of piecesOf(labels)) yield `${piece.join("\n")}\n`;
}

function* jsonLine(value: unknown): Generator<string> {
  yield* jsonPieces(value);
  yield "\n";
}

function writerOf(format: ExportFormat): Format["write"] {
  return async (session: Session, job: Job, options: ExportOptions): Promise<Output> => {
    const { exported } = await import("../queries/exports.js");
    const { blob, notices } = await exported(session, job, format, options);
    return { chunks: blob.stream() as unknown as Chunks, notices };
  };
}

/** For a format that has no columns to add to. */
function withoutColumns(format: Format): Format {
  const write: Format["write"] = (session, job, options): Promise<Output> => {
    if (!options.cuts && !options.details) return format.write(session, job, options);
    const flag = options.cuts ? "--cuts" : "--details";
    throw new CoppiceError(
      "invalid-option",
      `${flag} adds columns, which the format ${format.name} does not have.`,
    );
  };
  return { ...format, write };
}

const ownFormats: readonly Format[] = [
  {
    name: "labels",
    help: "One label a line.",
    write: async (session: Session, job: Job): Promise<Output> => ({
      chunks: labelLines((await cut(session, job)).labels),
    }),
  },
  {
    name: "json",
    ending: "-result.json",
    help: "The library's result: labels, edges, settings and notices.",
    write: async (session: Session, job: Job): Promise<Output> => ({
      chunks: jsonLine((await result(session, job)).result),
    }),
  },
  {
    name: "scores",
    help: "The silhouette, DBCV and each cluster's centre and spread, as JSON.",
    write: async (session: Session, job: Job): Promise<Output> => {
      const { scores } = await import("../queries/scores.js");
      const answer = await scores(session, job);
      return { chunks: jsonLine(answer), notices: answer.notices };
    },
  },
];

/** The first is the default. */
export const formats: readonly Format[] = [
  ...exportFormats.map((format): Format => ({ ...format, write: writerOf(format.name) })),
  ...ownFormats.map(withoutColumns),
];
