import { computed, type ReadonlySignal } from "@preact/signals-core";
import { sourceKey } from "../state/analysis.js";
import type { Store } from "../state/store.js";
import type { PlotProperties } from "../views/plot/properties.js";
import { hasColumn } from "./plotted.js";

/** How the plot gets rows' tooltips and names, which stay in the worker until they are needed. */
export function rowWords(store: Store): ReadonlySignal<PlotProperties> {
  const describeRow = (row: number): Promise<string[]> => {
    const { labelBy, colourBy, axes } = store.view.peek();
    const shown = [labelBy, colourBy, ...(typeof axes === "object" ? axes : [])];
    return store.ask("rowLines", [row, shown.filter((name) => typeof name === "string")]);
  };
  const source = computed((): unknown => store.outcome.value && sourceKey(store.outcome.value.job));
  const labelBy = computed((): string | boolean => {
    const { labelBy } = store.view.value;
    return hasColumn(store.outcome.value, labelBy) ? labelBy : labelBy === true;
  });
  // The plot keeps names for as long as it is given the same function.
  return computed((): PlotProperties => {
    const column = source.value ? labelBy.value : false;
    return {
      describeRow,
      showRowNames: column !== false,
      nameRows:
        typeof column === "string"
          ? (rows): Promise<string[]> => store.ask("rowNames", [rows, column])
          : undefined,
    };
  });
}
