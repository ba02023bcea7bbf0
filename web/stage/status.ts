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

/** A re-cut is over in a moment, and its stages would only flicker. */
function isNoticeablyWorking(store: Store): boolean {
  return store.busy.value ? store.isSlow.value || !relevantCut(store) : !!store.progress.value;
}

function words(store: Store, isDrawn: boolean): TemplateResult | string {
  const [chosen, outcome, cut] = [store.chosen.value, store.outcome.value, relevantCut(store)];
  const doing = isNoticeablyWorking(store) && describeProgress(store.progress.value);
  if (store.busy.value) {
    if (doing) return doing;
  } else if (chosen?.source.rowIds?.length === 0) return "No points yet";
  else if (!store.isCurrent.value) return chosen || store.error.value ? "No result" : "Starting…";

  if (isDrawn) drawnTrees.add(outcome!.tree);
  if (!cut || !(drawnTrees.has(outcome!.tree) || chosen?.source.rowIds)) return doing || "Drawing…";
  return html`<strong>${plural(cut.clusterCount, "cluster")}</strong>
    <span aria-live=${doing ? "off" : nothing}>${doing ? `· ${doing}` : describeSizes(cut.sizes)}</span>`;
}

/**
 * The result in a sentence, and whatever work is under way, with a way to stop it. `drawn` says
 * whether a frame of the result on show is on screen.
 */
export function statusLine(store: Store, drawn: ReadonlySignal<boolean>): TemplateResult {
  const isBusy = store.busy.value || (store.isCurrent.value && !drawn.value);
  const work = html`<button class="chip late" @click=${(): void => store.cancel()}>Cancel</button>
    <progress class="late" aria-label="Progress" value=${store.progress.value?.fraction || nothing}></progress>`;
  return html`<p role="status" class="status" aria-busy=${isBusy}>${words(store, drawn.value)}</p>
    ${isNoticeablyWorking(store) ? work : nothing}`;
}
