import { algorithmNamed } from "../algorithms/index.js";
import { CoppiceError } from "../model/errors.js";
import type { Exported } from "../model/exports.js";
import type { Job, Source } from "../model/job.js";
import type { Settings } from "../model/options.js";
import type { ClusterProfile, Crosstab, Outliers } from "../model/profile.js";
import type { Tree } from "../model/result.js";
import type { Agreement, Scores } from "../model/scores.js";
import type {
  Answer,
  AskOptions,
  QueryArguments,
  QueryName,
  RemoteSession,
} from "../worker/client.js";
import { checkClusterOptions, checkExport, checkLabels } from "./arguments.js";
import type { ClusterResult, Fit } from "./types.js";

const mostTraits = 10;

const abandoned: FinalizationRegistry<RemoteSession> = new FinalizationRegistry(
  (session: RemoteSession): void => session.close(),
);

/** `changes` over `base`, less those of its parameters that they rule out. */
function changed(base: Settings, changes: Settings): Settings {
  const settings = { ...base, ...changes };
  const next = algorithmNamed(settings.algorithm)!.parameters;
  for (const { name } of algorithmNamed(base.algorithm)!.parameters) {
    const kept = next.find((parameter): boolean => parameter.name === name);
    const isRuledOut = !kept || kept.excludes?.some((rival): boolean => rival in changes);
    if (isRuledOut && !(name in changes)) delete settings[name];
  }
  return settings;
}

/** Fits `source` in `session`, which from here on is the fit's to close. */
export async function openFit(
  session: RemoteSession,
  source: Source,
  given: Settings,
  control: AskOptions,
): Promise<Fit> {
  let known: { id: string; tree: Partial<Tree> } | undefined;
  let isClosed = false;

  async function resultOf(job: Job, options: AskOptions): Promise<ClusterResult> {
    // Cuts may overlap, so each holds on to the tree that it tells the worker it has.
    const held = known;
    const { treeId, result } = await session.ask("result", job, [held?.id], options);
    const edges = { ...held?.tree, ...result.edges };
    known = { id: treeId, tree: edges };
    return { ...result, edges } as ClusterResult;
  }

  function close(): void {
    isClosed = true;
    session.close();
  }

  const result = await resultOf({ source, settings: given }, control).catch(
    (error: unknown): never => {
      close();
      throw error;
    },
  );
  const rowCount = result.labels.length;
  const base: Settings = { ...given, algorithm: result.settings.algorithm };

  function request(changes: unknown): [Job, AskOptions] {
    if (isClosed) throw new CoppiceError("closed", "This fit has been closed.");
    const { settings, control: own } = checkClusterOptions(changes);
    return [
      { source, settings: changed(base, settings) },
      { threads: control.threads, ...own },
    ];
  }

  async function ask<Name extends QueryName>(
    query: Name,
    args: QueryArguments<Name>,
    changes: unknown,
  ): Promise<Answer<Name>> {
    const [job, options] = request(changes);
    return session.ask(query, job, args, options);
  }

  // Every method holds `request`, so a method kept without its object keeps the fit alive.
  abandoned.register(request, session);
  return {
    result,
    cut: async (changes: unknown): Promise<ClusterResult> => resultOf(...request(changes)),
    scores: (changes: unknown): Promise<Scores> => ask("scores", [], changes),
    profiles: (changes: unknown): Promise<ClusterProfile[]> =>
      ask("profiles", [{ first: 1, count: rowCount }, mostTraits], changes),
    outliers: (changes: unknown): Promise<Outliers> => ask("outliers", [rowCount], changes),
    crosstab: (column: unknown, changes: unknown): Promise<Crosstab> =>
      ask("crosstab", [String(column), { first: 1, count: rowCount }], changes),
    async agreement(reference: unknown, changes: unknown): Promise<Agreement> {
      const checked = typeof reference === "string" ? reference : checkLabels(reference, rowCount);
      return ask("agreement", [checked], changes);
    },
    async export(format: unknown, asked: unknown): Promise<Exported> {
      const { name, exporting, changes } = checkExport(format, asked);
      return ask("exported", [name, exporting], changes);
    },
    close,
  };
}
