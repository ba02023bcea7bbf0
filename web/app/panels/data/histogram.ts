import { html, svg, type TemplateResult } from "lit-html";
import { formatCount, plural } from "../../../model/format.js";
import type { Histogram } from "../../../model/table-overview.js";

const size = { width: 64, height: 22 } as const;

/** The range of a column of numbers, or how many categories there are. */
export function describeValues({ labels, categoryCount }: Histogram): string {
  if (categoryCount === undefined) {
    return labels[0] === labels[1] ? `always ${labels[0]}` : labels.join(" to ");
  }
  return categoryCount === 1
    ? `always ${labels[0]}`
    : plural(categoryCount, "category", "categories");
}

export function histogramOf({ counts, labels, categoryCount }: Histogram): TemplateResult {
  const tallest = Math.max(...counts);
  const step = size.width / Math.max(counts.length, 5);
  const gap = categoryCount === undefined ? 0.6 : Math.min(2, step / 4);
  const bars = counts.map((count, index): TemplateResult => {
    // The smallest count still shows.
    const height = count === 0 ? 0 : Math.max(1, (size.height * count) / tallest);
    const name = categoryCount === undefined ? "" : `${labels[index]}: `;
    return svg`<rect x=${index * step} y=${size.height - height} width=${step - gap} height=${height}>
      <title>${name}${formatCount(count)}</title>
    </rect>`;
  });
  return html`<svg class="histogram" viewBox="0 0 ${size.width} ${size.height}" aria-hidden="true">${bars}</svg>`;
}
