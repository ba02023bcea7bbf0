import { html, nothing, type TemplateResult } from "lit-html";
import { describeProgress } from "../stage/sentences.js";
import type { Asked } from "../state/follow.js";

/** What a panel shows in place of an answer: the failure, or how far the work has got. */
export function waiting({
  answer,
  error,
  progress,
}: Asked<unknown>): TemplateResult | typeof nothing {
  if (answer !== undefined) return nothing;
  if (error) return html`<p class="note">${error.message}</p>`;
  if (!progress) return html`<p class="muted small waiting">Working…</p>`;
  return html`<label class="field muted small waiting">
    ${describeProgress(progress)}<progress value=${progress.fraction}></progress>
  </label>`;
}
