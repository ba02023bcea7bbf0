import { html, type TemplateResult } from "lit-html";
import { formatScore } from "./card.js";

function cell(agreement: number): TemplateResult {
  const tint = Math.round(40 * Math.max(agreement, 0));
  return html`<td class="number" style="--share: ${tint}%">${formatScore(agreement)}</td>`;
}

export function agreementTable(titles: readonly string[], agreements: number[][]): TemplateResult {
  const line = (title: string, i: number): TemplateResult => html`<tr>
    <th scope="row">${title}</th>
    ${agreements[i]!.map((agreement, j): unknown => (i === j ? html`<td></td>` : cell(agreement)))}
  </tr>`;
  return html`<table class="agreements">
    <thead>
      <tr>
        <td></td>
        ${titles.map((title): TemplateResult => html`<th scope="col" class="number">${title}</th>`)}
      </tr>
    </thead>
    <tbody>${titles.map(line)}</tbody>
  </table>`;
}
