import { type Signal, signal } from "@preact/signals-core";
import { html, nothing, type TemplateResult } from "lit-html";
import { formatCount } from "../../../model/format.js";
import type { ClusterRange } from "../../../model/profile.js";
import type { FieldEvent } from "../../../views/dom.js";

const pageSize = 20;

/** Which clusters are on show, a page at a time. */
export class Pager {
  readonly #first: Signal<number> = signal(1);

  range(clusterCount: number): ClusterRange {
    const lastPage = clusterCount - ((clusterCount - 1) % pageSize);
    const first = this.#first.value > clusterCount ? Math.max(1, lastPage) : this.#first.value;
    return { first, count: Math.min(pageSize, clusterCount - first + 1) };
  }

  view(clusterCount: number): TemplateResult | typeof nothing {
    if (clusterCount <= pageSize) return nothing;
    const { first, count } = this.range(clusterCount);
    const goTo = (label: number): void => {
      this.#first.value = Math.min(clusterCount, Math.max(1, Math.round(label) || 1));
    };
    const isLast = first + count > clusterCount;
    return html`<div class="row small pager">
      <label class="row">
        Clusters
        <input
          type="number"
          aria-label="Clusters shown from"
          min="1"
          max=${clusterCount}
          .value=${String(first)}
          @change=${({ target }: FieldEvent): void => goTo(target.valueAsNumber)}
        />
      </label>
      <span>to ${formatCount(first + count - 1)} of ${formatCount(clusterCount)}</span>
      <button aria-label="Larger clusters" ?disabled=${first === 1} @click=${(): void => goTo(first - pageSize)}>‹</button>
      <button aria-label="Smaller clusters" ?disabled=${isLast} @click=${(): void => goTo(first + pageSize)}>›</button>
    </div>`;
  }
}
