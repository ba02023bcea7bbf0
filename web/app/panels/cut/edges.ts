// Edges as text: the dendrogram's splits, and the changes made by hand.
import { html, nothing, type TemplateResult } from "lit-html";
import { formatCount, formatNumber, plural } from "../../../model/format.js";
import type { Branch } from "../../../model/hierarchy.js";
import type { EdgeEdit } from "../../../model/job.js";
import type { Outcome } from "../../../state/analysis.js";
import type { Store } from "../../../state/store.js";

export function splitsOf(branches: readonly Branch[]): Branch[] {
  return branches.filter(({ edge }): boolean => edge >= 0).sort((a, b): number => b.edge - a.edge);
}

export function describeSides(branches: readonly Branch[], { larger, smaller }: Branch): string {
  return `${formatCount(branches[larger]!.size)} and ${plural(branches[smaller]!.size, "row")}`;
}

export function splitTable(
  store: Store,
  { cut }: Outcome,
  branches: readonly Branch[],
): TemplateResult {
  const row = (split: Branch): TemplateResult => {
    const [length, sides] = [formatNumber(split.height), describeSides(branches, split)];
    const action = cut.cut[split.edge] ? "Restore" : "Cut";
    return html`<tr>
      <td class="number">${length}</td>
      <td>${sides}</td>
      <td class="number">
        <button
          class="chip"
          aria-label="${action} the edge of length ${length} between ${sides}"
          @click=${(): void => store.editEdge(split.edge)}
        >${action}</button>
      </td>
    </tr>`;
  };
  return html`<details class="as-table">
    <summary>The splits as a table</summary>
    <table>
      <thead><tr><th class="number">Length</th><th>Between</th><th class="number">By hand</th></tr></thead>
      <tbody>${splitsOf(branches).map(row)}</tbody>
    </table>
  </details>`;
}

export function changesByHand(store: Store): TemplateResult | typeof nothing {
  const chosen = store.chosen.value;
  if (!chosen?.edits.length) return nothing;
  const item = (edit: EdgeEdit): TemplateResult => {
    const rows = `rows ${formatCount(edit.source + 1)} and ${formatCount(edit.target + 1)}`;
    const text = `${edit.cut ? "Cut" : "Restored"} between ${rows}`;
    const edits = chosen.edits.filter((other): boolean => other !== edit);
    return html`<li class="spread">
      ${text}
      <button
        class="chip"
        aria-label="Take back: ${text}"
        @click=${(): void => store.change({ edits })}
      >Take back</button>
    </li>`;
  };
  return html`<section class="field changes">
    <div class="spread">
      <h3>${plural(chosen.edits.length, "change")} made by hand</h3>
      ${chosen.edits.length > 1 ? html`<button class="chip" @click=${(): void => store.change({ edits: [] })}>Take all back</button>` : nothing}
    </div>
    <ul class="small">${chosen.edits.map(item)}</ul>
  </section>`;
}
