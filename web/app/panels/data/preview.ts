import { html, nothing, type TemplateResult } from "lit-html";
import type { TableOverview } from "../../../model/table-overview.js";

const mostColumns = 40;
const mostCharacters = 80;

/** The first rows, with their cells as they came. */
export function preview(
  { columns, reading }: TableOverview,
  rows: readonly string[][],
): TemplateResult {
  const shown = columns.slice(0, mostColumns);
  const more = columns.length > shown.length;
  const side = (index: number): string =>
    ["number", "latitude", "longitude"].includes(shown[index]!.role) ? "number" : "";
  const row = (cells: readonly string[]): TemplateResult => html`<tr>
    ${shown.map((_, index): TemplateResult => html`<td class=${side(index)}>${cells[index]?.slice(0, mostCharacters)}</td>`)}
    ${more ? html`<td>…</td>` : nothing}
  </tr>`;
  return html`<div class="data-preview scroll-x" tabindex="0" role="region" aria-label="First rows">
    <table>
      <thead class=${reading.baskets ? "visually-hidden" : ""}>
        <tr>
          ${shown.map(({ name }, index): TemplateResult => html`<th scope="col" class=${side(index)} title=${name}>${name}</th>`)}
          ${more ? html`<td>…</td>` : nothing}
        </tr>
      </thead>
      <tbody>${rows.map(row)}</tbody>
    </table>
  </div>`;
}
