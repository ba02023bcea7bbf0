import { html, type TemplateResult } from "lit-html";
import { formatScore } from "./card.js";

function cell(agreement: number | undefined): TemplateResult {
  if (agreement === undefined) return html`<td></td>`;
  const share = `${Math.round(45 * Math.max(agreement, 0))}%`;
  const element = Object.assign(document.createElement("td"), { className: "number" });
  element.textContent = formatScore(agreement);
  element.style.setProperty("--share", share);
  return html`${element}`;
}

/** `agreements[i][j]` is that of `titles[i]` with an earlier one, `titles[j]`. */
export function agreementTable(titles: readonly string[], agreements: number[][]): TemplateResult {
  const line = (title: string, i: number): TemplateResult => html`<tr>
    <th scope="row">${title}</th>
    ${titles.map((_, j): TemplateResult => cell(agreements[Math.max(i, j)]![Math.min(i, j)]))}
  </tr>`;
  return html`<div class="scroll-x" role="group" aria-label="Agreement" tabindex="0">
    <table class="agreements">
      <thead>
        <tr>
          <td></td>
          ${titles.map((title): TemplateResult => html`<th scope="col" class="number">${title}</th>`)}
        </tr>
      </thead>
      <tbody>${titles.map(line)}</tbody>
    </table>
  </div>`;
}
