import { html, nothing, type TemplateResult } from "lit-html";
import type { CoppiceError } from "../model/errors.js";
import type { Asked } from "../state/follow.js";

/** Failures that say nothing against the file or the settings. */
const passing: readonly string[] = ["cancelled", "worker-failed", "internal"];

export function retryButton(error: CoppiceError | undefined, retry: unknown): unknown {
  if (error && !passing.includes(error.code)) return nothing;
  return html`<button class="chip" @click=${retry}>Try again</button>`;
}

/** What stands in place of an answer. The status line tells of its progress. */
export function waiting({ answer, error, retry }: Asked<unknown>): TemplateResult | typeof nothing {
  if (answer !== undefined) return nothing;
  if (!error) return html`<p class="muted small waiting">Working…</p>`;
  const words = error.code === "cancelled" ? "This was cancelled." : error.message;
  return html`<p class="note row">${words}${retryButton(error, retry)}</p>`;
}
