import { html, type TemplateResult } from "lit-html";
import { slotColour, slotHex, slotOf, slotShape } from "./palette.js";

/** A slot's colour and shape, to stand in a line of text. Unless told, it follows `color-scheme`. */
export function slotMark(slot: number, isDark?: boolean): TemplateResult {
  const fill = isDark === undefined ? slotColour(slot) : slotHex(slot, isDark);
  return html`<svg class="mark" viewBox="-1.5 -1.5 3 3" aria-hidden="true"><path d=${slotShape(slot)} .style=${`fill: ${fill}`}></path></svg>`;
}

export function clusterMark(label: number, slots: ArrayLike<number>): TemplateResult {
  return slotMark(slotOf(label, slots));
}
