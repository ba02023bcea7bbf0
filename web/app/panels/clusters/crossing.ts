import { computed, type ReadonlySignal, type Signal, signal } from "@preact/signals-core";
import { max, maxIndex, range, sort, sum } from "d3";
import { html, type TemplateResult } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { styleMap } from "lit-html/directives/style-map.js";
import { formatCount } from "../../../model/format.js";
import type { ClusterRange, Crosstab } from "../../../model/profile.js";
import type { ListedColumn } from "../../../model/rows.js";
import { formatShare } from "../../../model/trait-words.js";
import { waiting } from "../../../stage/waiting.js";
import type { Outcome } from "../../../state/analysis.js";
import type { Asked } from "../../../state/follow.js";
import type { Store } from "../../../state/store.js";
import { clusterMark } from "../../../views/marks.js";
import { menu } from "../../../views/menu.js";
import { slotColour } from "../../../views/palette.js";
import type { Pager } from "./pager.js";

const mostLinesInOrder = 12;

/** Whether each cluster has one value, and whether each value has one cluster, are two questions. */
function describeMatch({ rows, valueCount, agreement }: Crosstab): string {
  const clusters = rows.filter(({ label }): boolean => label > 0);
  const commonest = sum(clusters, ({ counts }): number => max(counts.slice(0, valueCount)) ?? 0);
  const share = commonest / sum(clusters, ({ counts }): number => sum(counts));
  if (Number.isNaN(share + agreement)) return "";
  const index = (Math.trunc(agreement * 100) / 100).toFixed(2);
  return `In these clusters, ${formatShare(share)} of the rows have their cluster's commonest value. The adjusted Rand index is ${index}: 1 if the clusters and the values make the same groups, 0 if they are unrelated.`;
}

/** A long list of values is easier to read with each cluster's own together. */
function lineOrder({ headings, rows, valueCount }: Crosstab): number[] {
  if (valueCount <= mostLinesInOrder) return range(headings.length);
  const sizes = rows.map(({ counts }): number => sum(counts));
  const peaks = range(valueCount).map((at): { place: number; share: number } => {
    const shares = rows.map(({ counts }, place): number => counts[at]! / sizes[place]!);
    return { place: maxIndex(shares), share: max(shares) ?? 0 };
  });
  const values = sort(
    range(valueCount),
    (at): number => peaks[at]!.place,
    (at): number => -peaks[at]!.share,
  );
  return [...values, ...range(valueCount, headings.length)];
}

/** The clusters against the values of one column. */
export class Crossing {
  readonly #store: Store;
  readonly #pager: Pager;
  readonly #picked: Signal<string | undefined> = signal();
  readonly #names: ReadonlySignal<string[]>;
  readonly #closest: ReadonlySignal<Asked<string[]>>;
  readonly #column: ReadonlySignal<string | undefined>;
  readonly #crosstab: ReadonlySignal<Asked<Crosstab>>;

  constructor(store: Store, pager: Pager, columns: ReadonlySignal<ListedColumn[]>) {
    this.#store = store;
    this.#pager = pager;
    this.#names = computed((): string[] =>
      columns.value.flatMap(({ name, role }): string[] => (role ? [name] : [])),
    );
    // Asked once for these rows, so that the column does not change as the cut moves.
    this.#closest = store.follow("closestColumns", (): [] => [], "points");
    this.#column = computed((): string | undefined => {
      const [names, picked] = [this.#names.value, this.#picked.value];
      if (picked !== undefined && names.includes(picked)) return picked;
      const closest = this.#closest.value.answer;
      return closest && (closest[0] ?? names[0]);
    });
    this.#crosstab = store.follow("crosstab", (): [string, ClusterRange] | undefined => {
      const column = this.#column.value;
      const { first, count } = pager.range(store.outcome.value!.cut.clusterCount);
      // The first page also has the rows that are in no cluster.
      const asked = first === 1 ? { first: 0, count: count + 1 } : { first, count };
      return column === undefined ? undefined : [column, asked];
    });
  }

  view(outcome: Outcome): TemplateResult {
    const store = this.#store;
    const column = this.#column.value;
    if (column === undefined) {
      if (!this.#closest.value.answer) return html`${waiting(this.#closest.value)}`;
      return html`<p class="muted">This file has no column to cross the clusters with. The Data panel can join a second file.</p>`;
    }
    const names = this.#names.value;
    const picker = (): TemplateResult =>
      menu("Column to cross with", names, column, (name): void => {
        this.#picked.value = name;
      });
    const isColoured = store.view.value.colourBy === column;
    const colour = (): void => store.setView({ colourBy: isColoured ? undefined : column });
    const asked = this.#crosstab.value;
    return html`<div class="row picker">
        ${guard([names, column], picker)}
        <button aria-pressed=${isColoured} @click=${colour}>Colour the plot</button>
      </div>
      ${this.#pager.view(outcome.cut.clusterCount)}
      ${asked.answer ? this.#table(outcome, asked.answer) : waiting(asked)}`;
  }

  #table({ slots }: Outcome, crosstab: Crosstab): TemplateResult {
    const { column, headings, rows, totals } = crosstab;
    const store = this.#store;
    const clusters = rows.filter(({ label }): boolean => label > 0);
    const groups = [
      ...clusters,
      ...rows.filter(({ label, counts }): boolean => label === 0 && sum(counts) > 0),
    ];
    const cell = (counts: number[], at: number, slot: number): TemplateResult => {
      const share = counts[at]! / sum(counts);
      if (share === 0) return html`<td class="muted">–</td>`;
      return html`<td style=${styleMap({ "--colour": slotColour(slot), "--share": `${share * 100}%` })}>
        <b>${formatShare(share)}</b> <span class="muted">${formatCount(counts[at]!)}</span>
      </td>`;
    };
    const heading = ({ label }: Crosstab["rows"][number]): TemplateResult =>
      html`<th scope="col" aria-label=${store.nameOf(label)} title=${store.nameOf(label)}>
        ${clusterMark(label, slots)} ${store.names.value.get(label) ?? (label || "None")}
      </th>`;
    const line = (at: number): TemplateResult => html`<tr>
      <th scope="row">${headings[at]}</th>
      ${groups.map(({ label, counts }): TemplateResult => cell(counts, at, slots[label]!))}
      ${cell(totals, at, -1)}
    </tr>`;
    return html`<div class="scroll-x" tabindex="0" role="group" aria-label="Clusters by ${column}">
        <table class="crosstab">
          <thead><tr><td></td>${groups.map(heading)}<th scope="col">All</th></tr></thead>
          <tbody>${lineOrder(crosstab).map(line)}</tbody>
        </table>
      </div>
      <p class="muted small">Each figure is a share of that cluster, with the number of rows below it.</p>
      <p class="small">${describeMatch(crosstab)}</p>`;
  }
}
