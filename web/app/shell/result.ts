import type { ReadonlySignal } from "@preact/signals-core";
import { html, nothing, type TemplateResult } from "lit-html";
import { relevantCut } from "../../stage/controls.js";
import { statusLine } from "../../stage/status.js";
import type { Store } from "../../state/store.js";

/** Whether the plot shows a result that the user has noticeably moved on from. */
export function isFormer(store: Store): boolean {
  if (!store.outcome.value || store.isCurrent.value) return false;
  // The clusters of a drawing follow a stroke behind the hand.
  if (store.busy.value && store.outcome.value.picture && store.chosen.value?.source.rowIds)
    return false;
  return !store.busy.value || store.isSlow.value || !relevantCut(store);
}

/** The result in a sentence, or how far the work has got. */
export function result(store: Store, drawn: ReadonlySignal<boolean>): TemplateResult {
  const isWorking = store.busy.value && (store.isSlow.value || !relevantCut(store));
  const fraction = store.progress.value?.fraction;
  return html`${statusLine(store, drawn)}
    ${
      isWorking
        ? html`<button class="chip late" @click=${(): void => store.cancel()}>Cancel</button>
            <progress class="late" aria-label="Progress" value=${fraction || nothing}></progress>`
        : nothing
    }`;
}
