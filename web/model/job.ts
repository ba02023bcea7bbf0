import type { ReadOptions, Settings } from "./options.js";
import type { Matrix, Table } from "./table.js";

export interface Source {
  /** Stands for `data`: the worker reads the data again only when this changes. */
  id: string;
  data: Blob | Table | Matrix;
  read?: ReadOptions;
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
