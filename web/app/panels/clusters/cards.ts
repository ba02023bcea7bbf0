import { type ReadonlySignal, type Signal, signal } from "@preact/signals-core";
import { range } from "d3";
import { html, nothing, type TemplateResult } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import { styleMap } from "lit-html/directives/style-map.js";
import { formatCount, plural, quotedList } from "../../../model/format.js";
import type { ClusterProfile, ClusterRange, Trait } from "../../../model/profile.js";
import type { CellWindow, ListedColumn } from "../../../model/rows.js";
import { describeTrait, formatShare, isDistinctive } from "../../../model/trait-words.js";
import { waiting } from "../../../stage/waiting.js";
import type { Outcome } from "../../../state/analysis.js";
import type { Asked } from "../../../state/follow.js";
import type { Store } from "../../../state/store.js";
import { traitChart } from "../../../views/charts/trait-chart.js";
import type { FieldEvent } from "../../../views/dom.js";
import { clusterMark } from "../../../views/marks.js";
import { slotColour } from "../../../views/palette.js";
import type { Pager } from "./pager.js";
import { rowButton, selectButton } from "./selecting.js";

const leadingTraits = 3;
/** The most columns that a card tells of, and that it shows of its typical row. */
const mostColumns = 40;

function traitList(traits: readonly Trait[]): TemplateResult {
  const item = (trait: Trait): TemplateResult => {
    const { parts, evidence } = describeTrait(trait);
    const aside = trait.isClustered ? nothing : html` <span class="aside">not clustered on</span>`;
    return html`<li>
      <p class="headline">${parts[0]}<b>${parts[1]}</b>${parts[2]}${aside}</p>
      <p class="muted small">${evidence}</p>
      ${traitChart(trait)}
    </li>`;
  };
  return html`<ul class="traits">${traits.map(item)}</ul>`;
}

function blankLine(blanks: readonly string[]): TemplateResult | typeof nothing {
  if (blanks.length === 0) return nothing;
  return html`<p class="blanks">
    <b>Mostly blank</b> in ${plural(blanks.length, "column")} that other rows fill
    <span class="muted small">${quotedList(blanks, 2)}.</span>
  </p>`;
}

/** A card for each cluster: its name, its size, what sets it apart and a typical row. */
export class Cards {
  readonly #store: Store;
  readonly #pager: Pager;
  readonly #profiles: ReadonlySignal<Asked<ClusterProfile[]>>;
  readonly #columns: ReadonlySignal<ListedColumn[]>;
  readonly #typicalCells: ReadonlySignal<Asked<CellWindow>>;
  /** The parts that are unfolded, by colour slot, so that they follow their cluster. */
  readonly #open: Signal<ReadonlySet<string>> = signal(new Set());

  constructor(store: Store, pager: Pager, columns: ReadonlySignal<ListedColumn[]>) {
    this.#store = store;
    this.#pager = pager;
    this.#profiles = store.follow("profiles", (): [ClusterRange, number] => [
      pager.range(store.outcome.value!.cut.clusterCount),
      mostColumns,
    ]);
    this.#columns = columns;
    const typicalWindow = (): [number[], number, number] | undefined => {
      const rows = this.#profiles.value.answer?.map(({ typicalRow }): number => typicalRow);
      return rows && [rows, 0, mostColumns];
    };
    this.#typicalCells = store.follow("cellWindow", typicalWindow, "points");
  }

  view(outcome: Outcome): TemplateResult {
    const { cut, slots } = outcome;
    const { first, count } = this.#pager.range(cut.clusterCount);
    const asked = this.#profiles.value;
    const cards = repeat(
      range(first, first + count),
      (label): number => slots[label]!,
      (label): TemplateResult => this.#card(outcome, label),
    );
    const unclustered = html`<section class="cluster">
      <div class="title">
        ${clusterMark(0, slots)}<h3>No cluster</h3>${this.#size(outcome, 0)}
      </div>
    </section>`;
    return html`${this.#pager.view(cut.clusterCount)}
      <div class="muted small key">
        ${asked.error ? waiting(asked) : "Charts show a cluster in colour, and all other rows in grey. Click a name to change it."}
      </div>
      <div>${cards}${cut.sizes[0] ? unclustered : nothing}</div>`;
  }

  #size({ cut }: Outcome, label: number): TemplateResult {
    const size = cut.sizes[label]!;
    return html`<span class="muted small number">${plural(size, "row")} · ${formatShare(size / cut.labels.length)}</span>
      ${selectButton(this.#store, cut, label)}`;
  }

  #card(outcome: Outcome, label: number): TemplateResult {
    const store = this.#store;
    const { cut, slots } = outcome;
    const { answer, previous } = this.#profiles.value;
    // While a new cut is described, a cluster that looks unchanged keeps its former description.
    const profile = (answer ?? previous)?.find(
      ({ size, typicalRow }): boolean =>
        size === cut.sizes[label] && cut.labels[typicalRow] === label,
    );
    const rename = ({ target }: FieldEvent): void => store.rename(label, target.value);
    const style = styleMap({
      "--colour": slotColour(slots[label]!),
      "--share": `${(100 * cut.sizes[label]!) / cut.labels.length}%`,
    });
    return html`<section class="cluster" style=${style}>
      <h3 class="visually-hidden">${store.nameOf(label)}</h3>
      <div class="title">
        ${clusterMark(label, slots)}
        <input
          aria-label="Name of cluster ${label}"
          title="Type a name for cluster ${label}"
          maxlength="80"
          autocomplete="off"
          placeholder="Cluster ${label}"
          .value=${store.names.value.get(label) ?? ""}
          @change=${rename}
        />
        ${this.#size(outcome, label)}
      </div>
      <div class="share"></div>
      <div class=${answer ? "" : "stale"}>${profile ? this.#description(outcome, profile, label) : nothing}</div>
    </section>`;
  }

  #description({ cut, slots }: Outcome, profile: ClusterProfile, label: number): TemplateResult {
    const { traits, typicalRow, size, distinctiveCount, blanks } = profile;
    const telling = traits.filter(isDistinctive);
    const leading = (telling.length > 0 ? telling : traits).slice(0, leadingTraits);
    const rest = traits.slice(leading.length);
    const lack =
      size === cut.labels.length
        ? "It holds every row. Its usual values:"
        : `No single ${cut.dataKind === "baskets" ? "item" : "column"} sets it apart.`;
    const more = plural(rest.length, cut.dataKind === "baskets" ? "more item" : "more column");
    const tally =
      distinctiveCount > traits.length
        ? html`<p class="muted small">In all, ${formatCount(distinctiveCount)} columns set it apart. These do so most.</p>`
        : nothing;
    const rowTitle = `${size === 1 ? "Its row" : "Typical row"} (no. ${formatCount(typicalRow + 1)})`;
    return html`${telling.length === 0 && traits.length > 0 ? html`<p class="muted small">${lack}</p>` : nothing}
      ${traitList(leading)}${blankLine(blanks)}
      <div class="folds">
        ${rest.length > 0 ? this.#fold(`traits ${slots[label]}`, more, (): unknown => [tally, traitList(rest)]) : nothing}
        ${this.#fold(`row ${slots[label]}`, rowTitle, (): unknown => this.#typicalRow(typicalRow))}
      </div>`;
  }

  /** Its content is made only while it is open: a page has hundreds of traits. */
  #fold(key: string, summary: string, content: () => unknown): TemplateResult {
    const isOpen = this.#open.value.has(key);
    const toggle = (event: Event): void => {
      const open = new Set(this.#open.peek());
      open[(event.target as HTMLDetailsElement).open ? "add" : "delete"](key);
      this.#open.value = open;
    };
    return html`<details ?open=${isOpen} @toggle=${toggle}>
      <summary>${summary}</summary>${isOpen ? content() : nothing}
    </details>`;
  }

  #typicalRow(row: number): unknown {
    const [columns, asked] = [this.#columns.value, this.#typicalCells.value];
    const cells = asked.previous?.cells[asked.previous.rows.indexOf(row)];
    if (columns.length === 0 || !cells) return waiting(asked);
    const line = (cell: string, at: number): TemplateResult =>
      html`<tr><th scope="row">${columns[at]!.name}</th><td>${cell}</td></tr>`;
    const hidden = columns.length - cells.length;
    return html`<table class="typical"><tbody>${cells.map(line)}</tbody></table>
      <p class="muted small">
        ${hidden > 0 ? `The Rows panel shows ${plural(hidden, "more column")}. ` : ""}
        ${rowButton(this.#store, row, `Select row ${formatCount(row + 1)}`)}
      </p>`;
  }
}
