import type { ReadonlySignal } from "@preact/signals-core";
import { html, nothing, type TemplateResult } from "lit-html";
import { relevantCut } from "../../stage/controls.js";
import { statusLine } from "../../stage/status.js";
import type { Store } from "../../state/store.js";

/** The result in a sentence, or how far the work has got. */
export function result(store: Store, drawn: ReadonlySignal<boolean>): TemplateResult {
  const isWorking = store.isSlow.value || (store.busy.value && !relevantCut(store));
  const fraction = store.progress.value?.fraction;
  return html`${statusLine(store, drawn)}
    ${
      isWorking
        ? html`<button class="chip late" @click=${(): void => store.cancel()}>Cancel</button>
            <progress class="late" aria-label="Progress" value=${fraction || nothing}></progress>`
        : nothing
    }`;
}
