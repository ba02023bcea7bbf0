import { computed, signal } from "@preact/signals-core";
import { html, type TemplateResult } from "lit-html";
import type { ListedColumn } from "../../model/rows.js";
import type { Store } from "../../state/store.js";
import { keepDrawn } from "../../views/dom.js";
import { Cards } from "./clusters/cards.js";
import { Crossing } from "./clusters/crossing.js";
import { OutlierList } from "./clusters/outliers.js";
import { Pager } from "./clusters/pager.js";
import "./clusters/clusters.css";

export function mount(host: HTMLElement, store: Store): () => void {
  const pager = new Pager();
  const listed = store.follow("rowColumns", (): [] => [], "points");
  const columns = computed((): ListedColumn[] => listed.value.previous ?? []);
  const parts = {
    Profiles: new Cards(store, pager, columns),
    "Cross with a column": new Crossing(store, pager, columns),
    Outliers: new OutlierList(store, columns),
  };
  type PartName = keyof typeof parts;
  const open = signal<PartName>("Profiles");
  const choice = (name: PartName): TemplateResult => {
    const choose = (): void => {
      open.value = name;
    };
    return html`<button class="chip" aria-pressed=${open.value === name} @click=${choose}>${name}</button>`;
  };
  const view = (): TemplateResult => {
    const outcome = store.outcome.value;
    if (!outcome) return html`<p class="muted">The clusters appear here once there are some.</p>`;
    return html`<div class="stack clusters-panel">
      <div class="row" role="group" aria-label="Show">${(Object.keys(parts) as PartName[]).map(choice)}</div>
      ${parts[open.value].view(outcome)}
    </div>`;
  };
  const stop = keepDrawn(host, view);
  return (): void => {
    stop();
    store.hoveredRow.value = undefined;
  };
}
