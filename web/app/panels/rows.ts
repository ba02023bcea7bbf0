import { computed, effect, signal, untracked } from "@preact/signals-core";
import { html, nothing, type TemplateResult } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { formatCount } from "../../model/format.js";
import type { ListedColumn } from "../../model/rows.js";
import { waiting } from "../../stage/waiting.js";
import { sourceKey } from "../../state/analysis.js";
import type { Store } from "../../state/store.js";
import type { FieldEvent } from "../../views/dom.js";
import { keepDrawn } from "../../views/dom.js";
import { RowTable } from "../../views/table/row-table.js";
import { Listing } from "./rows/listing.js";
import "./rows/rows.css";

function searchHint(columns: readonly ListedColumn[]): string {
  const example = columns.find(({ name, role }): boolean => role === "number" && name.length < 20);
  return `Search: any text, or ${example ? `${example.name} > 5 and ` : ""}cluster = 1`;
}

function toolbar(store: Store, listing: Listing, columns: readonly ListedColumn[]): TemplateResult {
  const [selection, only] = [store.selection.value, listing.only.value];
  const narrow = (rows: Int32Array | undefined) => (): void => {
    listing.only.value = rows;
  };
  return html`<div class="row">
    <input
      type="search"
      aria-label="Search the rows"
      autocomplete="off"
      spellcheck="false"
      placeholder=${searchHint(columns)}
      .value=${live(listing.search.value)}
      @input=${({ target }: FieldEvent): void => listing.setSearch(target.value)}
    />
    <button class="chip" aria-pressed=${!only} @click=${narrow(undefined)}>
      All ${formatCount(store.outcome.value!.cut.labels.length)}
    </button>
    <button class="chip" aria-pressed=${!!only} ?disabled=${!selection} @click=${narrow(selection)}>
      <span aria-live="polite">${formatCount(selection?.length ?? 0)} selected</span>
    </button>
    <button class="chip" ?disabled=${!selection && !only} @click=${(): void => listing.clear()}>Clear</button>
  </div>`;
}

/** The panel for one source's rows. */
function mountRows(host: HTMLElement, store: Store): () => void {
  const [listing, table] = [new Listing(store), new RowTable()];
  const needed = signal<[number[], number, number] | undefined>();
  const columns = store.follow("rowColumns", (): [] => [], "points");
  const cells = store.follow("cellWindow", (): typeof needed.value => needed.value, "points");

  const view = (): unknown => {
    const outcome = store.outcome.value;
    if (!outcome) return html`<p class="muted">The rows appear here once there are clusters.</p>`;
    const listed = columns.value.answer ?? columns.value.previous;
    if (!listed) return waiting(columns.value);
    const { rows, pending } = listing.current();
    const selection = store.selection.value;
    const names = store.names.value;
    table.element.classList.toggle("all-selected", !!selection && selection === listing.only.value);
    table.element.classList.toggle("stale", pending !== undefined);
    table.update({
      columns: listed,
      rows,
      labels: outcome.cut.labels,
      slots: outcome.slots,
      nameOf: (label): string => names.get(label) ?? store.nameOf(label),
      cells: cells.value.previous,
      selection,
      hoveredRow: store.hoveredRow.value,
      order: listing.order.value,
      onNeed: (...window): void => {
        needed.value = window;
      },
      onHover: (row): void => {
        store.hoveredRow.value = row;
      },
      onToggle: (row): void => listing.toggle(row),
      onSort: (by): void => listing.sortBy(by),
    });
    const hint = /[<>=]/.test(listing.search.value)
      ? " A condition starts with a column's name."
      : "";
    const none = rows?.length === 0 ? html`<p class="muted">No row matches.${hint}</p>` : nothing;
    return html`<div class="rows-panel">
      ${toolbar(store, listing, listed)}${table.element}
      <div class="overlay" aria-live="polite">${pending ? waiting(pending) : none}</div>
    </div>`;
  };
  const stop = keepDrawn(host, view);
  return (): void => {
    stop();
    listing.destroy();
    table.destroy();
    store.hoveredRow.value = undefined;
  };
}

export function mount(host: HTMLElement, store: Store): () => void {
  const source = computed((): string | undefined => {
    const job = store.outcome.value?.job;
    return job && sourceKey(job);
  });
  // A search, an order and a place in the list all belong to one source.
  return effect((): (() => void) => {
    void source.value;
    return untracked((): (() => void) => mountRows(host, store));
  });
}
