// Small charts of a cluster (in `currentColor`) against all other rows (in grey). They say nothing
// that the sentence beside them does not, so they are hidden from screen readers.
import { max } from "d3";
import { html, svg, type TemplateResult } from "lit-html";
import type { NumberTrait, Trait } from "../../model/profile.js";
import { isDistinctive } from "../../model/trait-words.js";

const [width, height] = [84, 30];

function histograms({ histogram: { own, others } }: NumberTrait): TemplateResult {
  const outline = (values: number[]): string => {
    // Each is drawn to its own peak: a narrow cluster would flatten the others to a line.
    const peak = max(values) || 1;
    const steps = values.map(
      (value, bin): string =>
        `V${height - (value / peak) * height}H${((bin + 1) * width) / values.length}`,
    );
    return `M0,${height}${steps.join("")}V${height}Z`;
  };
  return svg`<path class="others" d=${outline(others)}></path>
    <path class="own" d=${outline(own)}></path>
    <path class="base" d="M0,${height + 0.5}H${width}"></path>`;
}

function bars(share: number, otherShare: number): TemplateResult {
  const bar = (kind: string, y: number, value: number): TemplateResult =>
    svg`<rect class="track" y=${y} width=${width} height="7" rx="2"></rect>
      <rect class=${kind} y=${y} width=${value * width} height="7" rx="2"></rect>`;
  return svg`${bar("own", 6, share)}${Number.isNaN(otherShare) ? "" : bar("others", 17, otherShare)}`;
}

function marks(trait: Trait): TemplateResult {
  if (trait.kind === "number") return histograms(trait);
  const isToldAsCommonest = trait.kind === "category" && !isDistinctive(trait);
  return isToldAsCommonest
    ? bars(trait.commonestShare, Number.NaN)
    : bars(trait.share, trait.otherShare);
}

export function traitChart(trait: Trait): TemplateResult {
  return html`<svg class="trait-chart" width=${width} height=${height + 1} aria-hidden="true">${marks(trait)}</svg>`;
}
