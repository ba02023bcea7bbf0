// The library's public types. Those of the options follow from the algorithms' descriptors.
import type { descriptors } from "../algorithms/index.js";
import type { Exported, ExportFormat, ExportOptions } from "../model/exports.js";
import type { DataOptions, ReadOptions } from "../model/options.js";
import type { OptionsOf } from "../model/parameters.js";
import type { ClusterProfile, Crosstab, Outliers } from "../model/profile.js";
import type { Control } from "../model/progress.js";
import type { ClusterResult as AnyResult } from "../model/result.js";
import type { Agreement, Scores } from "../model/scores.js";
import type { Matrix, Table } from "../model/table.js";

export type { Notice } from "../model/errors.js";
export type { Exported, ExportFormat, ExportOptions } from "../model/exports.js";
export type { DataOptions, Metric, ReadOptions, Scale } from "../model/options.js";
export type { ClusterProfile, Crosstab, Outliers, Trait } from "../model/profile.js";
export type { Control, Progress } from "../model/progress.js";
export type { Agreement, Scores } from "../model/scores.js";
export type { Column, ColumnRole, Matrix, Table } from "../model/table.js";

type Descriptor = (typeof descriptors)[number];
type ParameterName = Descriptor["parameters"][number]["name"];

export type AlgorithmName = Descriptor["name"];

/** For each algorithm: its name, its own parameters, and none of the others'. */
type Choice<D = Descriptor> = D extends Descriptor
  ? { algorithm?: D["name"] | undefined } & OptionsOf<D["parameters"][number]> & {
        [Other in Exclude<ParameterName, D["parameters"][number]["name"]>]?: undefined;
      }
  : never;

/** The choices that decide a result. */
export type ClusterSettings = Choice & DataOptions;

export interface RunOptions extends Control {
  /** Left out, one for each core, up to 8. A page that is not cross-origin isolated has one. */
  threads?: number | undefined;
}

export type ClusterOptions = ClusterSettings & RunOptions;

export interface ClusterResult extends Omit<AnyResult, "settings"> {
  /** Every choice as it was resolved. Passed back, it gives the same result. */
  settings: ClusterSettings & { algorithm: AlgorithmName };
}

/** A file's content. A string is the text itself, never a path. */
export type TableInput = Blob | ArrayBuffer | ArrayBufferView | string;

/**
 * A tree that the worker keeps. Each method takes changes to the options that it was fitted with;
 * only a change that needs another tree, such as to the metric, builds one.
 */
export interface Fit {
  /** The result of the options that it was fitted with. */
  readonly result: ClusterResult;
  /** Results on one tree share the arrays `edges.source`, `target`, `weight` and `round`. */
  cut(changes?: ClusterOptions): Promise<ClusterResult>;
  scores(changes?: ClusterOptions): Promise<Scores>;
  /** How well the clusters match a column of the table, or a whole number for each row. */
  agreement(reference: string | ArrayLike<number>, changes?: ClusterOptions): Promise<Agreement>;
  /** For each cluster, from label 1: a typical row, and the traits that set it apart most. */
  profiles(changes?: ClusterOptions): Promise<ClusterProfile[]>;
  /** Counts each cluster's rows by their value in a column of the table. */
  crosstab(column: string, changes?: ClusterOptions): Promise<Crosstab>;
  /** The rows that lie far from all others, most isolated first. */
  outliers(changes?: ClusterOptions): Promise<Outliers>;
  export(format: ExportFormat, options?: ExportOptions & ClusterOptions): Promise<Exported>;
  /** Frees the worker's memory now, rather than when the fit is garbage-collected. */
  close(): void;
}

export interface Library {
  readTable(
    input: TableInput,
    options?: Omit<ReadOptions, "sheet"> & { sheet?: string | number } & Control,
  ): Promise<Table>;
  cluster(data: Table | Matrix, options?: ClusterOptions): Promise<ClusterResult>;
  fit(data: Table | Matrix, options?: ClusterOptions): Promise<Fit>;
  /** The table as it was read, with the labels as a `cluster` column. */
  writeTable(
    table: Table,
    labels: ArrayLike<number>,
    options?: { format?: "csv" | "xlsx" } & Control,
  ): Promise<Exported>;
}
