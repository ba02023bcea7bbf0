import { html, type TemplateResult } from "lit-html";
import { formatCount, plural } from "../../../model/format.js";
import type { Join } from "../../../model/job.js";
import type { TableOverview } from "../../../model/table-overview.js";
import { fileSource } from "../../../state/analysis.js";
import type { Store } from "../../../state/store.js";
import type { FieldEvent } from "../../../views/dom.js";
import { type Choice, menu } from "../../../views/menu.js";

/** Columns of a file that is taken away can no longer be chosen. */
function setJoin(store: Store, { columns }: TableOverview, join: Join | undefined): void {
  const gone = new Set(
    columns.filter(({ joined }): boolean => joined).map(({ name }): string => name),
  );
  const { settings } = store.chosen.peek()!;
  const kept = (names?: readonly string[]): readonly string[] | undefined => {
    const rest = names?.filter((name): boolean => !gone.has(name));
    return rest?.length ? rest : undefined;
  };
  store.set({ columns: kept(settings.columns), exclude: kept(settings.exclude) });
  store.setJoin(join);
}

function keyField(
  label: string,
  names: readonly string[],
  key: string | undefined,
  onChange: (key: string) => void,
): TemplateResult {
  const choices: readonly Choice[] = key === undefined ? [["", "Choose"], ...names] : names;
  return html`<label class="parameter">
    <span class="parameter-name">${label}</span>${menu(label, choices, key ?? "", onChange)}
  </label>`;
}

export function joinSection(store: Store, overview: TableOverview): TemplateResult {
  const { join } = store.chosen.value!.source;
  const { joined, columns, rowCount } = overview;
  const take = (file: File | undefined): void => {
    if (file) setJoin(store, overview, { id: fileSource(file, file.name).id, data: file });
  };
  const onPick = ({ target }: FieldEvent): void => {
    take(target.files?.[0]);
    target.value = "";
  };
  const onDrop = (event: DragEvent): void => {
    event.preventDefault();
    take(event.dataTransfer?.files[0]);
  };
  const own = columns.filter((column): boolean => !column.joined).map(({ name }): string => name);
  const body =
    join && joined
      ? html`${keyField("Key here", own, joined.key, (key): void => setJoin(store, overview, { ...join, key }))}
          ${keyField("Key there", joined.otherNames, joined.otherKey, (otherKey): void => setJoin(store, overview, { ...join, otherKey }))}
          <p class=${joined.problem ? "note" : "muted small"}>
            ${joined.problem ?? `${formatCount(joined.matchedRows)} of ${plural(rowCount, "row")} found a match.`}
          </p>
          <button @click=${(): void => setJoin(store, overview, undefined)}>Remove the second file</button>`
      : html`<p class="muted small">Add columns from another table that shares a key, to colour and describe the clusters.</p>
          <input type="file" aria-label="Second file" hidden @change=${onPick} />
          <button @click=${({ target }: FieldEvent): void => (target.previousElementSibling as HTMLElement).click()}>Join a second file</button>`;
  return html`<section class="field data-join" @dragover=${(event: DragEvent): void => event.preventDefault()} @drop=${onDrop}>
    <h3>Second file</h3>
    ${body}
  </section>`;
}
