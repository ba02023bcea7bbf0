// The ways to bring data: drop, pick, paste, a sample or a drawing.

import { html, type TemplateResult } from "lit-html";
import type { Stage } from "../../stage/stage.js";
import type { Store } from "../../state/store.js";
import type { FieldEvent } from "../../views/dom.js";
import type { Opener } from "../opener.js";
import { showDialog } from "./dialog.js";
import { isTyping, part } from "./dom.js";
import { icon } from "./icons.js";

function askForText(opener: Opener): void {
  function submit(): void {
    opener.openText(dialog.querySelector("textarea")!.value);
  }
  const dialog = showDialog(
    "Paste a table",
    html`<form method="dialog" class="stack" @submit=${submit}>
      <label class="field">
        <span class="muted">Cells copied from a spreadsheet, or lines of CSV</span>
        <textarea rows="10" wrap="off" spellcheck="false" required autofocus></textarea>
      </label>
      <div class="row"><button class="primary">Cluster it</button></div>
    </form>`,
  );
}

export function sourceCard(opener: Opener, store: Store, stage: Stage): TemplateResult {
  function onPick({ target: input }: FieldEvent): void {
    const file = input.files?.[0];
    // So that the same file, edited meanwhile, can be picked again.
    input.value = "";
    if (file) void opener.openFile(file);
  }
  const showGallery = async (): Promise<void> =>
    (await import("../gallery/gallery.js")).showGallery(opener);
  const startDrawing = async (): Promise<void> =>
    (await import("../playground/playground.js")).startDrawing(store, stage);
  return html`<div class="drop-zone">
      <p><strong>Drop a CSV here</strong> <span class="muted small">or Excel, JSON, Parquet</span></p>
      <input id="file" type="file" aria-label="File to cluster" hidden @change=${onPick} />
      <button class="primary" @click=${(): void => part("file").click()}>Choose file</button>
      <button @click=${(): void => askForText(opener)}>Paste</button>
    </div>
    <button class="quiet" @click=${(): unknown => store.attempt(showGallery)}>
      ${icon("gallery")} Samples
    </button>
    <button class="quiet" @click=${(): unknown => store.attempt(startDrawing)}>
      ${icon("draw")} Draw
    </button>`;
}

/** Takes a drop or a paste anywhere on the page. */
export function listenForFiles(opener: Opener): void {
  const hasFiles = (event: DragEvent): boolean => !!event.dataTransfer?.types.includes("Files");
  const mark = (isOver: boolean): boolean => document.body.classList.toggle("dropping", isOver);
  addEventListener("dragover", (event: DragEvent): void => {
    if (!hasFiles(event)) return;
    mark(!event.defaultPrevented);
    event.preventDefault();
  });
  addEventListener("dragleave", (event: DragEvent): void => {
    if (!event.relatedTarget) mark(false);
  });
  addEventListener("drop", (event: DragEvent): void => {
    mark(false);
    const file = event.dataTransfer?.files[0];
    if (!file || event.defaultPrevented) return;
    event.preventDefault();
    document.querySelector<HTMLDialogElement>("dialog[open]")?.close();
    void opener.openFile(file);
  });
  addEventListener("paste", (event: ClipboardEvent): void => {
    if (isTyping(event)) return;
    const file = event.clipboardData?.files[0];
    const text = event.clipboardData?.getData("text/plain") ?? "";
    // A spreadsheet puts a picture of the cells beside their text.
    if (file && !file.type.startsWith("image/")) void opener.openFile(file);
    else if (/\S[\r\n]+./s.test(text)) opener.openText(text);
  });
}
