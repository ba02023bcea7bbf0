// The header: what is open, and what can be done with the analysis as a whole.
import { html, nothing, type TemplateResult } from "lit-html";
import { plural } from "../../model/format.js";
import type { Store } from "../../state/store.js";
import { sampleNamed } from "../samples.js";
import { isTyping, part } from "./dom.js";
import { type IconName, icon } from "./icons.js";
import { switchTheme } from "./theme.js";

export function subject(store: Store): TemplateResult | typeof nothing {
  const source = store.chosen.value?.source;
  if (!source) return nothing;
  const sample = sampleNamed(source.sample);
  const rowCount = source.rowIds?.length ?? store.outline.value?.rowCount;
  return html`<strong>${sample?.title ?? source.name}</strong>
    <span class="muted">
      ${sample ? "sample · " : ""}${rowCount === undefined ? "" : plural(rowCount, "row")}
    </span>`;
}

export function save(store: Store): Promise<void> {
  return store.attempt(async (): Promise<void> => (await import("../saved/saving.js")).save(store));
}

export function link(store: Store): Promise<void> {
  return store.attempt(
    async (): Promise<void> => (await import("../saved/link-dialog.js")).showLink(store),
  );
}

function embed(store: Store): Promise<void> {
  return store.attempt(
    async (): Promise<void> => (await import("../embed/dialog.js")).showEmbedding(store),
  );
}

function command(
  name: IconName,
  label: string,
  isEnabled: boolean,
  action: () => unknown,
  text?: string,
): TemplateResult {
  return html`<button
    class="quiet"
    aria-label=${label}
    title=${label}
    ?disabled=${!isEnabled}
    @click=${action}
  >
    ${icon(name)}${text ? html`<span class="wide-only">${text}</span>` : nothing}
  </button>`;
}

export function commands(store: Store): TemplateResult[] {
  const hasResult = !!store.outcome.value && (store.isCurrent.value || store.busy.value);
  const isDark = store.dark.value;
  return [
    command("undo", "Undo", store.canUndo.value, (): void => store.undo()),
    command("redo", "Redo", store.canRedo.value, (): void => store.redo()),
    command(isDark ? "sun" : "moon", isDark ? "Light theme" : "Dark theme", true, (): void =>
      switchTheme(store.dark),
    ),
    command("save", "Save analysis", hasResult, (): unknown => save(store), "Save"),
    command("link", "Link to these settings", hasResult, (): unknown => link(store), "Link"),
    command("code", "Embed", hasResult, (): unknown => embed(store), "Embed"),
  ];
}

export function listenForShortcuts(store: Store): void {
  addEventListener("keydown", (event: KeyboardEvent): void => {
    if (!(event.ctrlKey || event.metaKey) || event.altKey || event.defaultPrevented) return;
    const actions: Record<string, () => unknown> = {
      o: (): void => part("file").click(),
      s: (): unknown => save(store),
      ...(!isTyping(event) && {
        z: (): void => (event.shiftKey ? store.redo() : store.undo()),
        y: (): void => store.redo(),
      }),
    };
    const action = actions[event.key.toLowerCase()];
    if (!action) return;
    event.preventDefault();
    action();
  });
}
