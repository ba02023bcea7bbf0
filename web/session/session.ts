import { chooseAlgorithm } from "../algorithms/choose.js";
import { type Call, callCore, type Engine, type Task } from "../engine/engine.js";
import type { Dataset } from "../engine/generated/single.js";
import { type Fitted, Workspace } from "../engine/workspace.js";
import { matrixFeatures, matrixKind } from "../features/matrix-features.js";
import { tableFeatures, tableKind } from "../features/table-features.js";

import { parseTable, tableFor } from "../io/read-table.js";
import type { Algorithm } from "../model/algorithm.js";
import { CoppiceError } from "../model/errors.js";
import type { DataKind, Features } from "../model/features.js";
import type { Job, Join, Source } from "../model/job.js";
import { type DataOptions, dataParameters, type Metric } from "../model/options.js";
import { pickValues } from "../model/parameters.js";
import type { Matrix, Table } from "../model/table.js";

/** A job's rows as points. Native handles are lent, and last to the end of the request. */
export interface Prepared {
  data: Table | Matrix;
  kind: DataKind;
  algorithm: Algorithm;
  /** The values themselves are in the core. */
  features: Omit<Features, "values" | "offsets">;
  dataset: Dataset;
  /** Lives as long as these points do; for queries to keep what is costly. */
  memo: Map<string, unknown>;
  /** Calls into the core. */
  call<T>(call: Call<T>): T;
}

export type Clustered = Prepared & Fitted;

interface Placed extends Pick<Prepared, "features" | "memo"> {
  /** The options that lead to these points: as given, and as resolved. */
  keys: string[];
  workspace: Workspace;
}

export function isTable(data: Table | Matrix): data is Table {
  return "files" in data;
}

/**
 * Works out what a job asks for, stage by stage (file, points, clusters), and keeps the latest of
 * each stage. It serves one request at a time.
 */
export class Session {
  /** Set by whoever serves a request. */
  task: Task = { report: (): void => {} };
  readonly #loadEngine: () => Promise<Engine>;
  #read: { key: string; data: Table | Matrix } | undefined;
  #joined: { key: string; table: Table } | undefined;
  #placed: Placed | undefined;

  constructor(loadEngine: () => Promise<Engine>) {
    this.#loadEngine = loadEngine;
  }

  engine(): Promise<Engine> {
    return this.#loadEngine();
  }

  /** With `options`, a table's columns follow their missing codes. */
  async data(source: Source, options: DataOptions = {}): Promise<Table | Matrix> {
    const key = JSON.stringify([source.id, source.read]);
    if (this.#read?.key !== key) {
      const data =
        source.data instanceof Blob || source.data instanceof Uint8Array
          ? await parseTable(source.data, source.read ?? {}, this.task.report)
          : source.data;
      this.#dropPoints();
      this.#read = { key, data };
      this.#joined = undefined;
    }
    const { data } = this.#read;
    if (!isTable(data)) return data;
    return tableFor(await this.#join(data, source.join), options, this.task.report);
  }

  async table(source: Source, options?: DataOptions): Promise<Table> {
    const data = await this.data(source, options);
    if (isTable(data)) return data;
    throw new CoppiceError("not-a-table", "This needs a table with named columns, not a matrix.");
  }

  async prepared(job: Job): Promise<Prepared> {
    const options: DataOptions = pickValues(dataParameters, job.settings);
    const [engine, data] = await Promise.all([this.engine(), this.data(job.source, options)]);
    const kind = isTable(data) ? tableKind(data, options) : matrixKind(options);
    const algorithm = chooseAlgorithm(job.settings, kind);
    const preferred = options.metric ? undefined : algorithm.defaultMetrics?.[kind];
    // A threshold is in the data's own units.
    if (job.settings.threshold !== undefined && (options.scale ?? "auto") === "auto") {
      options.scale = "none";
    }
    const { features, workspace, memo } = this.#place(engine, data, options, preferred);
    const call = <T>(inner: Call<T>): T => callCore(engine, this.task, inner, algorithm.sentences);
    return { data, kind, algorithm, features, dataset: workspace.dataset, memo, call };
  }

  async clustered(job: Job): Promise<Clustered> {
    const prepared = await this.prepared(job);
    const { algorithm } = prepared;
    const parameters = pickValues(algorithm.parameters, job.settings);
    const fitted = this.#placed!.workspace.cluster(this.task, algorithm, parameters, job.edits);
    return { ...prepared, ...fitted };
  }

  destroy(): void {
    this.#dropPoints();
    this.#read = this.#joined = undefined;
  }

  async #join(table: Table, join: Join | undefined): Promise<Table> {
    if (!join) return table;
    const key = JSON.stringify([join.id, join.read, join.key, join.otherKey]);
    if (this.#joined?.key !== key) {
      const other = await parseTable(join.data, join.read ?? {}, this.task.report);
      const { joinTables } = await import("../io/join-tables.js");
      const joined = joinTables(table, other, join);
      // The points can stay unless they were made from the columns of another join.
      const own = new Set(table.columns.map(({ name }): string => name));
      if (this.#placed?.features.names.some((name): boolean => !own.has(name))) this.#dropPoints();
      this.#joined = { key, table: joined };
    }
    return this.#joined.table;
  }

  #place(engine: Engine, data: Table | Matrix, options: DataOptions, preferred?: Metric): Placed {
    const keyOf = (values: DataOptions): string =>
      JSON.stringify(pickValues(dataParameters, values));
    const given = keyOf(options) + (preferred ?? "");
    if (this.#placed?.keys.includes(given)) return this.#placed;

    const all = isTable(data)
      ? tableFeatures(data, options, preferred)
      : matrixFeatures(data, { metric: preferred, ...options });
    const { values: _values, offsets: _offsets, ...features } = all;
    const keys = [given, keyOf(features.settings)];
    if (this.#placed && this.#placed.keys[1] === keys[1]) {
      this.#placed = { ...this.#placed, keys, features };
    } else {
      this.#dropPoints();
      const workspace = new Workspace(engine, this.task, all);
      this.#placed = { keys, features, workspace, memo: new Map() };
    }
    return this.#placed;
  }

  #dropPoints(): void {
    this.#placed?.workspace.destroy();
    this.#placed = undefined;
  }
}
