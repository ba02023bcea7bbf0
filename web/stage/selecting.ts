// The legend, whose entries select their rows, and the chip that lets a selection go.
import { signal } from "@preact/signals-core";
import { html, nothing, type TemplateResult } from "lit-html";
import { plural } from "../model/format.js";
import type { Store } from "../state/store.js";
import { legend } from "../views/plot/legend.js";
import type { PlotProperties } from "../views/plot/properties.js";
import { inSlices, rowsWhere } from "../views/plot/slices.js";

export function selectingLegend(store: Store): (contents: PlotProperties) => TemplateResult {
  const { selection, dark } = store;
  /** The entry that made the selection. */
  const picked = signal<{ code: number; of: Int32Array; rows: Int32Array } | undefined>();
  return (contents): TemplateResult => {
    const { colouring, clusters } = contents;
    const codes = colouring?.kind === "categories" ? colouring.codes : clusters?.labels;
    const { code: last, of, rows: lastRows } = picked.value ?? {};
    const pickedCode = lastRows === selection.value && of === codes ? last : undefined;
    return legend(contents, dark.value, pickedCode, async (code): Promise<void> => {
      const outcome = store.outcome.peek();
      const rows =
        code === pickedCode
          ? undefined
          : await inSlices(rowsWhere(codes!.length, (row): boolean => codes![row] === code));
      if (outcome !== store.outcome.peek()) return;
      picked.value = rows && { code, of: codes!, rows };
      selection.value = rows;
    });
  };
}

export function selectionChip({ selection }: Store): unknown {
  if (!selection.value) return nothing;
  const clear = (): void => {
    selection.value = undefined;
  };
  return html`<button type="button" class="chip cp-selected" title="Clear the selection" @click=${clear}
    >${plural(selection.value.length, "row")} selected <span aria-hidden="true">×</span></button>`;
}
