// What a page or a widget says of its state. Call these within an effect.
import type { ReadonlySignal } from "@preact/signals-core";
import { html, nothing, type TemplateResult } from "lit-html";
import { plural } from "../model/format.js";
import type { Tree } from "../model/result.js";
import type { Store } from "../state/store.js";
import { relevantCut } from "./controls.js";
import { describeProgress, describeSizes } from "./sentences.js";

/** The trees whose clusters have been drawn. Another cut of one is drawn within a frame or two. */
const drawnTrees: WeakSet<Tree> = new WeakSet();

function words(store: Store, isDrawn: boolean): TemplateResult | string {
  const [chosen, outcome, cut] = [store.chosen.value, store.outcome.value, relevantCut(store)];
  if (store.busy.value) {
    // A re-cut is over in a moment, and its stages would only flicker.
    if (!cut || store.isSlow.value) {
      return store.progress.value ? describeProgress(store.progress.value) : "Working…";
    }
  } else if (chosen?.source.rowIds?.length === 0) return "No points yet";
  else if (!store.isCurrent.value) return chosen || store.error.value ? "No result" : "Starting…";

  if (isDrawn) drawnTrees.add(outcome!.tree);
  if (!cut || !(drawnTrees.has(outcome!.tree) || chosen?.source.rowIds)) return "Drawing…";
  return html`<strong>${plural(cut.clusterCount, "cluster")}</strong>
    <span>${describeSizes(cut.sizes)}</span>`;
}

/** `drawn` says whether a frame of the result on show is on screen. */
export function statusLine(store: Store, drawn: ReadonlySignal<boolean>): TemplateResult {
  const isBusy = store.busy.value || (store.isCurrent.value && !drawn.value);
  return html`<p role="status" class="status" aria-busy=${isBusy}>${words(store, drawn.value)}</p>`;
}

export function errorLine(store: Store): TemplateResult | typeof nothing {
  const error = store.error.value;
  return error ? html`<p role="alert" class="error">${error.message}</p>` : nothing;
}
