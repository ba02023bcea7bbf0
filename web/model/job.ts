import type { ReadOptions, Settings } from "./options.js";
import type { Matrix, Table } from "./table.js";

/** A second file, whose columns are added to the rows that share its key. */
export interface Join {
  /** Stands for `data`, as a source's does. */
  id: string;
  data: Blob;
  read?: ReadOptions;
  /** The key column of the first file, and of this one. Left out, they are the best match. */
  key?: string;
  otherKey?: string;
}

export interface Source {
  /** Stands for `data`: the worker reads the data again only when this changes. */
  id: string;
  data: Blob | Uint8Array | Table | Matrix;
  read?: ReadOptions;
  join?: Join;
}

/** A tree edge, named by its rows, that the user cut or restored by hand. */
export interface EdgeEdit {
  source: number;
  target: number;
  cut: boolean;
}

/**
 * All that decides a result. Every request to the worker carries its job, and the worker's state is
 * only a cache, so a worker can be replaced at any time and an answer is never about other data.
 */
export interface Job {
  source: Source;
  settings: Settings;
  /** Applied in order to the algorithm's clusters. */
  edits?: readonly EdgeEdit[];
}
