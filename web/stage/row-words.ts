import { computed, type ReadonlySignal } from "@preact/signals-core";
import type { Store } from "../state/store.js";
import type { PlotProperties } from "../views/plot/properties.js";

export function rowWords(store: Store): ReadonlySignal<PlotProperties> {
  return computed((): PlotProperties => ({ showRowNames: store.view.value.labelBy === true }));
}
