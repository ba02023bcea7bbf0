import { html, type TemplateResult } from "lit-html";
import type { Store } from "../../state/store.js";
import { keepDrawn } from "../../views/dom.js";
import { Heights } from "./cut/heights.js";
import { Quality } from "./cut/quality.js";
import "./cut/cut.css";

export function mount(host: HTMLElement, store: Store): () => void {
  const [heights, quality] = [new Heights(store), new Quality(store)];
  const view = (): TemplateResult => {
    const outcome = store.outcome.value;
    if (!outcome) return html`<p class="muted">The tree appears here once there are clusters.</p>`;
    if (!outcome.tree.weight.at(-1)) {
      return html`<p class="muted">No two rows differ, so there is no edge to cut.</p>`;
    }
    return html`<div class="cut-panel">${heights.view(outcome)}${quality.view(outcome)}</div>`;
  };
  const stop = keepDrawn(host, view);
  return (): void => {
    stop();
    heights.destroy();
    quality.destroy();
  };
}
