import { html, type TemplateResult } from "lit-html";
import type { Cut } from "../../../model/result.js";
import type { Store } from "../../../state/store.js";

/** Selects a cluster's rows, in the plot and the table, or lets them go again. */
export function selectButton(store: Store, { labels, sizes }: Cut, label: number): TemplateResult {
  const selection = store.selection.value;
  let isSelected = selection?.length === sizes[label];
  for (let at = 0; isSelected && at < selection!.length; at++) {
    isSelected = labels[selection![at]!] === label;
  }
  const toggle = (): void => {
    if (isSelected) store.selection.value = undefined;
    else store.selectCluster(label);
  };
  return html`<button class="chip" aria-label="Select ${store.nameOf(label)}" aria-pressed=${isSelected} @click=${toggle}>Select</button>`;
}

/** A button that selects one row, and points it out in the plot while it is hovered or focused. */
export function rowButton(store: Store, row: number, text: string): TemplateResult {
  const pointAt = (pointed: number | undefined) => (): void => {
    store.hoveredRow.value = pointed;
  };
  const select = (): void => {
    store.selection.value = Int32Array.of(row);
  };
  return html`<button
    class="row-link"
    title="Select this row"
    @click=${select}
    @pointerenter=${pointAt(row)}
    @pointerleave=${pointAt(undefined)}
    @focus=${pointAt(row)}
    @blur=${pointAt(undefined)}
  >${text}</button>`;
}
