import type { Store } from "../state/store.js";

/** What the page offers to the parts that are loaded into it. */
export interface Page {
  store: Store;
  /** Opens a table or a saved analysis. */
  openFile(file: File): Promise<void>;
  /** Follows the address's link, if it has one. Otherwise an empty page gets the first sample. */
  openStart(): Promise<void>;
  /** Empty places: among the header's buttons, above the plot, and in the footer. */
  slots: Record<"actions" | "banner" | "footer", HTMLElement>;
}

/** What a file in `panels/` exports. */
export interface Panel {
  /** Fills `host`, and returns what undoes that. */
  mount(host: HTMLElement, store: Store): () => void;
}
