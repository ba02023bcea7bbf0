import { type Signal, signal } from "@preact/signals-core";
import { html, nothing, type TemplateResult } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { repeat } from "lit-html/directives/repeat.js";
import { formatCount, plural } from "../../../model/format.js";
import { columnRoles } from "../../../model/table.js";
import type { ColumnSummary, TableOverview } from "../../../model/table-overview.js";
import type { Store } from "../../../state/store.js";
import type { FieldEvent } from "../../../views/dom.js";
import { menu } from "../../../views/menu.js";
import { describeValues, histogramOf } from "./histogram.js";

const pageSize = 20;
/** With more columns than this, there is a box to find one. */
const fewColumns = 12;

/** Each column with its tick box, role, histogram and missing count. */
export class ColumnList {
  readonly #store: Store;
  readonly #filter: Signal<string> = signal("");
  readonly #shown: Signal<number> = signal(pageSize);
  /** The overview whose ticks were all cleared. With no column there is nothing to run yet. */
  readonly #cleared: Signal<TableOverview | undefined> = signal();

  constructor(store: Store) {
    this.#store = store;
  }

  template(overview: TableOverview): TemplateResult {
    const { settings } = this.#store.chosen.value!;
    const isCleared = this.#cleared.value === overview;
    // The user's own list is ahead of the overview while a run is under way.
    const listed =
      !settings.exclude &&
      settings.columns?.every((name): boolean =>
        overview.columns.some((column): boolean => column.name === name),
      );
    const ticked = new Set(isCleared ? [] : listed ? settings.columns : overview.chosen);
    const wanted = this.#filter.value.trim().toLowerCase();
    const found = overview.columns.filter(({ name }): boolean =>
      name.toLowerCase().includes(wanted),
    );
    const rest = found.length - this.#shown.value;
    return html`<fieldset class="field data-columns">
      <legend class="visually-hidden">Columns to cluster on</legend>
      <div class="row">
        <h3 class="grow">Cluster on ${formatCount(ticked.size)} of ${plural(overview.columns.length, "column")}</h3>
        <button class="quiet small" ?hidden=${ticked.size === 0} @click=${(): void => this.#choose(overview, [])}>Clear</button>
        <button
          class="quiet small"
          aria-label="Auto: Columns"
          ?hidden=${!isCleared && !settings.columns && !settings.exclude}
          @click=${(): void => this.#choose(overview, undefined)}
        >Auto</button>
      </div>
      ${overview.columns.length > fewColumns || wanted ? this.#finder(overview, found, ticked) : nothing}
      ${isCleared ? html`<p class="note">Tick a column to cluster on it.</p>` : nothing}
      <ul>
        ${repeat(
          found.slice(0, this.#shown.value),
          ({ name }): string => name,
          (column): TemplateResult => this.#item(overview, column, ticked),
        )}
      </ul>
      ${found.length === 0 ? html`<p class="muted small">No column has that in its name.</p>` : nothing}
      <button ?hidden=${rest <= 0} @click=${(): unknown => (this.#shown.value += 10 * pageSize)}>
        Show more (${formatCount(Math.max(rest, 0))} left)
      </button>
    </fieldset>`;
  }

  #finder(
    overview: TableOverview,
    found: readonly ColumnSummary[],
    ticked: ReadonlySet<string>,
  ): TemplateResult {
    const names = new Set(found.map(({ name }): string => name));
    const areTicked = found.every(({ name }): boolean => ticked.has(name));
    const toggle = (): void =>
      this.#choose(
        overview,
        areTicked ? [...ticked].filter((name): boolean => !names.has(name)) : [...ticked, ...names],
      );
    const onInput = ({ target }: FieldEvent): void => {
      this.#filter.value = target.value;
    };
    return html`<div class="row">
      <input class="grow" type="search" placeholder="Find a column" aria-label="Find a column" @input=${onInput} />
      <button ?hidden=${!this.#filter.value || found.length === 0} @click=${toggle}>
        ${areTicked ? "Untick" : "Tick"} ${formatCount(found.length)}
      </button>
    </div>`;
  }

  #item(
    overview: TableOverview,
    column: ColumnSummary,
    ticked: ReadonlySet<string>,
  ): TemplateResult {
    const { name, role, histogram, missingCount, joined } = column;
    const toggle = ({ target }: FieldEvent): void =>
      this.#choose(
        overview,
        target.checked ? [...ticked, name] : [...ticked].filter((other): boolean => other !== name),
      );
    const facts = [
      histogram && describeValues(histogram),
      missingCount > 0 && `${formatCount(missingCount)} missing`,
      joined && "second file",
    ];
    return html`<li class=${ticked.has(name) ? "ticked" : ""}>
      <label class="check" title=${name}>
        <input type="checkbox" .checked=${live(ticked.has(name))} @change=${toggle} />
        <span>${name}</span>
      </label>
      ${menu(`Role of ${name}`, columnRoles, role, (chosen): void => this.#setRole(column, chosen))}
      <p class="muted small">${facts.filter(Boolean).join(" · ")}</p>
      ${histogram ? histogramOf(histogram) : nothing}
    </li>`;
  }

  /** `undefined` leaves the choice to the defaults again. */
  #choose(overview: TableOverview, names: readonly string[] | undefined): void {
    this.#cleared.value = names?.length === 0 ? overview : undefined;
    if (names?.length === 0) return;
    const wanted = new Set(names);
    const columns =
      names &&
      overview.columns.map(({ name }): string => name).filter((name): boolean => wanted.has(name));
    this.#store.set({ columns, exclude: undefined });
  }

  #setRole({ name, joined, ownName }: ColumnSummary, role: string): void {
    const { source } = this.#store.chosen.peek()!;
    const read = (joined ? source.join!.read : source.read) ?? {};
    const prefix = `${ownName ?? name}=`;
    const others = read.roles?.filter((item): boolean => !item.startsWith(prefix)) ?? [];
    const changed = { ...read, roles: [...others, prefix + role] };
    // The rows and the columns' names stay, so the ticks and the clusters' names can too.
    if (joined) this.#store.setJoin({ ...source.join!, read: changed });
    else this.#store.change({ source: { ...source, read: changed }, edits: [] });
  }
}
