import { signal } from "@preact/signals-core";
import { html, nothing, type TemplateResult } from "lit-html";
import type { Progress } from "../../model/progress.js";
import { relevantCut } from "../../stage/controls.js";
import type { Store } from "../../state/store.js";
import { icon } from "../../views/icons.js";
import { exportResult } from "../export-result.js";
import { waiting } from "../waiting.js";

/** "Download CSV", with the progress of a large file. */
export function downloadButton(store: Store): () => TemplateResult {
  const work = signal<{ progress?: Progress } | undefined>();

  async function download(): Promise<void> {
    if (work.peek()) return;
    const onProgress = (progress: Progress): void => {
      work.value = { progress };
    };
    work.value = {};
    await store.attempt((): Promise<void> => exportResult(store, "csv", { onProgress }));
    work.value = undefined;
  }

  return (): TemplateResult => {
    const hasResult = relevantCut(store) && (store.isCurrent.value || store.busy.value);
    return html`<div class="take-away">
      ${work.value?.progress?.secondsLeft === undefined ? nothing : waiting(work.value)}
      <button class="primary" ?disabled=${!hasResult} @click=${download}>
        ${icon("download")} Download CSV
      </button>
    </div>`;
  };
}
