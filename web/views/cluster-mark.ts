import { guard } from "lit-html/directives/guard.js";
import { slotOf, swatch } from "./palette.js";

/** A cluster's colour and shape, to stand beside its name in a template. */
export function clusterMark(label: number, slots: ArrayLike<number>): unknown {
  const slot = slotOf(label, slots);
  return guard([slot], (): SVGSVGElement => {
    const mark = swatch(slot);
    mark.classList.add("mark");
    return mark;
  });
}
