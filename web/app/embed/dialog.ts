import { type Signal, signal } from "@preact/signals-core";
import { html, nothing, type TemplateResult } from "lit-html";
import type { ReadOptions } from "../../model/options.js";
import { lookOf } from "../../stage/look.js";
import type { Analysis } from "../../state/analysis.js";
import type { Store } from "../../state/store.js";
import { div, type FieldEvent, keepDrawn } from "../../views/dom.js";
import { baseName } from "../download.js";
import { copyButton } from "../shell/copy-button.js";
import { showDialog } from "../shell/dialog.js";
import { type Embedding, iframeSnippet, scriptSnippet } from "./snippet.js";

const mostInlineBytes = 100_000;
const forms = { script: scriptSnippet, iframe: iframeSnippet } as const;

interface Inline {
  text: string;
  read: ReadOptions;
}

/** A small file as UTF-8 text, with the options that read that text as the file was read. */
async function inlineOf(store: Store, { source }: Analysis): Promise<Inline | undefined> {
  if ((source.data as Blob).size > mostInlineBytes) return undefined;
  const { bytes, reading } = (await store.ask("table", [])).files[0]!;
  if (bytes.length > mostInlineBytes) return undefined;
  const { separator, decimal, format } = reading;
  const dialect = format === "text" ? {} : { separator, decimal };
  const read = { ...source.read, ...dialect, encoding: undefined, sheet: undefined };
  return { text: new TextDecoder().decode(bytes), read };
}

function radio<T>(
  state: Signal<T>,
  value: T,
  name: string,
  label: string,
  disabled = false,
): TemplateResult {
  const choose = (): void => {
    state.value = value;
  };
  return html`<label class="check">
    <input type="radio" name=${name} .checked=${state.value === value} ?disabled=${disabled} @change=${choose} />
    ${label}
  </label>`;
}

export async function showEmbedding(store: Store): Promise<void> {
  const outcome = await store.settled();
  const analysis = store.chosen.peek();
  if (!outcome || !analysis || !store.isCurrent.peek()) return;
  const { source, settings, edits, names } = analysis;
  const inline = await inlineOf(store, analysis);
  const site = new URL(".", location.href).href;
  const form: Signal<keyof typeof forms> = signal("script");
  // A user's own rows go into a snippet only when they say so.
  const isInline: Signal<boolean> = signal(!!inline && !!(source.sample ?? source.rowIds));
  const src: Signal<string> = signal(
    source.sample
      ? `${site}samples/${source.name}`
      : `https://example.com/${encodeURIComponent(baseName(source))}.csv`,
  );

  function snippet(): string {
    const read = isInline.value ? inline!.read : source.read;
    const embedding: Embedding = {
      site,
      title: `Clusters of ${baseName(source)}`,
      data: isInline.value ? { text: inline!.text } : { src: src.value },
      options: {
        algorithm: outcome!.cut.settings.algorithm,
        ...settings,
        ...read,
        ...lookOf(store.view.peek()),
      },
    };
    return forms[form.value](embedding);
  }

  function content(): TemplateResult {
    const address = html`<label class="field">
      <input
        type="url"
        aria-label="Address of the file"
        .value=${src.value}
        @input=${({ target }: FieldEvent): void => {
          src.value = target.value.trim();
        }}
      />
      <span class="muted small">A CSV or TSV file. If it is on another site, that site must allow reading it (CORS).</span>
    </label>`;
    const leavesOut = edits.length > 0 || names.length > 0 || source.join;
    return html`<fieldset>
        <legend class="muted small">Form</legend>
        ${radio(form, "script", "form", "Script: takes on your page's look and size")}
        ${radio(form, "iframe", "form", "Iframe: for sites that forbid scripts")}
      </fieldset>
      <fieldset>
        <legend class="muted small">Data</legend>
        ${radio(isInline, true, "data", inline ? "In the snippet: readers of your page get every row and column" : "In the snippet (for files up to 100 kB)", !inline)}
        ${radio(isInline, false, "data", "From a file that you publish")}
        ${isInline.value ? nothing : address}
      </fieldset>
      ${leavesOut ? html`<p class="note">Names, cuts made by hand and a joined file are not carried over.</p>` : nothing}
      <textarea readonly rows="7" aria-label="Snippet" .value=${snippet()}></textarea>
      <div class="row">${copyButton(snippet(), "primary")}</div>`;
  }

  const host = div("stack");
  const stop = keepDrawn(host, content);
  showDialog("Embed this plot", html`${host}`).addEventListener("close", stop);
}
