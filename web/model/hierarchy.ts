import type { Settings } from "./options.js";

/** A branch of a dendrogram, from where it leaves its parent down to its own split. */
export interface Branch {
  /** The rows under it where it leaves its parent. */
  size: number;
  /** The length of the edge that splits it; 0 at a tip. */
  height: number;
  /** The places of its two branches in the dendrogram; -1 at a tip. */
  larger: number;
  smaller: number;
  /** That edge's place in the tree; -1 at a tip. */
  edge: number;
  /** At a tip, the row at the branch's core; -1 elsewhere. */
  row: number;
}

/** A dendrogram small enough to draw. */
export interface Dendrogram {
  /** The root first, and parents before their children. */
  branches: Branch[];
  /** Whether small side branches are left out. */
  isCondensed: boolean;
}

/** An algorithm that takes k, and its other parameters. */
export type Trial = Settings & { algorithm: string };

export interface Scored {
  k: number;
  /** NaN where the algorithm gives no two clusters that can be scored. */
  score: number;
}

/** The mean silhouette that an algorithm gives for each of several numbers of clusters. */
export interface QualityCurve {
  algorithm: string;
  /** For every k from 2 up. */
  points: Scored[];
  /** How many distinct rows were scored, where that is not all of them. */
  sampleSize?: number;
  /** Whether every k asked for is there. If not, ask again: what is done is kept. */
  isComplete: boolean;
  /** How long the rest would take, at the best pace of this turn. */
  secondsLeft: number;
}
