import { html, type TemplateResult } from "lit-html";
import { styleMap } from "lit-html/directives/style-map.js";
import { slotColour, slotOf, slotShape } from "./palette.js";

/** A cluster's colour and shape, to stand beside its name in a template. */
export function clusterMark(label: number, slots: ArrayLike<number>): TemplateResult {
  const slot = slotOf(label, slots);
  const style = styleMap({ width: "1em", height: "1em", flex: "none", fill: slotColour(slot) });
  return html`<svg class="mark" viewBox="-1.5 -1.5 3 3" aria-hidden="true" style=${style}><path d=${slotShape(slot)}></path></svg>`;
}
