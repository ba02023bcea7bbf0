// What a page that uses <coppice-plot> sees of it.
import type { ClusterResult, Matrix, Notice, TableInput } from "../library/types.js";

/** A file's content, a matrix, or rows as objects. */
export type PlotData = TableInput | Matrix | readonly Record<string, unknown>[];

export interface CoppicePlotEvents {
  /** A result has been drawn. */
  "coppice-result": CustomEvent<ClusterResult>;
  /** The selection has changed. The rows are counted from 0. */
  "coppice-select": CustomEvent<{ rows: Int32Array }>;
  "coppice-error": CustomEvent<Notice>;
}

export interface CoppicePlotElement extends HTMLElement {
  /** While set, it takes the place of `src` and of inline CSV. */
  data: PlotData | undefined;
  /** The result on show. */
  readonly result: ClusterResult | undefined;
}

declare global {
  interface HTMLElementTagNameMap {
    "coppice-plot": CoppicePlotElement;
  }
  interface GlobalEventHandlersEventMap extends CoppicePlotEvents {}
}
