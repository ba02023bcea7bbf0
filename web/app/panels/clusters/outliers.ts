import type { ReadonlySignal } from "@preact/signals-core";
import { html, nothing, type TemplateResult } from "lit-html";
import { formatCount, formatNumber, plural } from "../../../model/format.js";
import type { Outliers } from "../../../model/profile.js";
import type { CellWindow, ListedColumn } from "../../../model/rows.js";
import { waiting } from "../../../stage/waiting.js";
import type { Outcome } from "../../../state/analysis.js";
import type { Asked } from "../../../state/follow.js";
import type { Store } from "../../../state/store.js";
import { clusterMark } from "../../../views/marks.js";
import { rowButton, selectButton } from "./selecting.js";

const mostListed = 50;

/** The place of the column that names the rows best, or -1. A name says more than a number. */
function namingColumn(columns: readonly ListedColumn[]): number {
  const isIdentifier = ({ role }: ListedColumn): boolean => role === "identifier";
  const inWords = columns.findIndex((column): boolean => isIdentifier(column) && !column.isNumber);
  return inWords >= 0 ? inWords : columns.findIndex(isIdentifier);
}

/** The rows that lie far from all others. */
export class OutlierList {
  readonly #store: Store;
  readonly #outliers: ReadonlySignal<Asked<Outliers>>;
  readonly #columns: ReadonlySignal<ListedColumn[]>;
  readonly #names: ReadonlySignal<Asked<CellWindow>>;

  constructor(store: Store, columns: ReadonlySignal<ListedColumn[]>) {
    this.#store = store;
    this.#outliers = store.follow("outliers", (): [number] => [mostListed]);
    this.#columns = columns;
    this.#names = store.follow("cellWindow", (): [number[], number, number] | undefined => {
      const [rows, column] = [this.#outliers.value.answer?.rows, namingColumn(columns.value)];
      return rows && column >= 0 ? [[...rows], column, 1] : undefined;
    });
  }

  view(outcome: Outcome): unknown {
    const store = this.#store;
    const { cut, tree } = outcome;
    const asked = this.#outliers.value;
    if (!asked.answer) return waiting(asked);
    const { count } = asked.answer;
    const selectAll = async (): Promise<void> => {
      store.selection.value = (await store.ask("outliers", [count])).rows.sort();
    };
    const judged = tree.weight.length + 1;
    const isSampled = judged < cut.labels.length - cut.sizes[0]!;
    const unclustered = html`<div class="finding">
      <p>${plural(cut.sizes[0]!, "row is", "rows are")} in no cluster.</p>${selectButton(store, cut, 0)}
    </div>`;
    const found = count === 0 ? "No row lies" : plural(count, "row lies", "rows lie");
    return html`${cut.sizes[0] ? unclustered : nothing}
      <div class="finding">
        <p>${found} unusually far from all others${isSampled ? `, among the ${formatCount(judged)} that were sampled` : ""}.</p>
        ${count > 0 ? html`<button class="chip" aria-label="Select the outliers" @click=${(): unknown => store.attempt(selectAll)}>Select</button>` : nothing}
      </div>
      ${count > 0 ? this.#table(outcome, asked.answer) : nothing}`;
  }

  #table({ cut, slots }: Outcome, { count, rows, reach, ratio }: Outliers): TemplateResult {
    const store = this.#store;
    const names = this.#names.value.answer?.cells;
    const naming = this.#columns.value[namingColumn(this.#columns.value)];
    const line = (row: number, at: number): TemplateResult => html`<tr>
      <td>${rowButton(store, row, formatCount(row + 1))}</td>
      ${naming ? html`<td>${names?.[at]?.[0]}</td>` : nothing}
      <td>${clusterMark(cut.labels[row]!, slots)} ${store.names.value.get(cut.labels[row]!) ?? (cut.labels[row] || "None")}</td>
      <td class="number">${formatNumber(reach[at]!)}</td>
      <td class="number">${ratio[at]! < 10 ? ratio[at]!.toFixed(1) : formatNumber(Math.round(ratio[at]!))}×</td>
    </tr>`;
    return html`<p class="muted small">
        A row's reach is the length of edge that it takes to join a group of five rows. The ratio is to the usual reach in its cluster or, if that is small, in the table.
        ${count > mostListed ? `These are the furthest ${mostListed}.` : ""}
      </p>
    <table class="outliers">
      <thead>
        <tr>
          <th>Row</th>${naming ? html`<th>${naming.name}</th>` : nothing}<th>Cluster</th>
          <th class="number">Reach${cut.settings.metric === "haversine" ? ", km" : ""}</th>
          <th class="number">Ratio</th>
        </tr>
      </thead>
      <tbody>${Array.from(rows, line)}</tbody>
    </table>`;
  }
}
