import { html, nothing, type TemplateResult } from "lit-html";
import { formatCount, plural, shortened } from "../../model/format.js";
import { slotMark } from "../marks.js";
import { rampHex } from "../palette.js";
import { type LegendEntry, legendEntries } from "./legend-entries.js";
import type { PlotProperties } from "./properties.js";

function ramp(isDark: boolean): TemplateResult {
  const style = `background: linear-gradient(to right, ${rampHex(isDark).join()})`;
  return html`<span class="cp-ramp" .style=${style}></span>`;
}

/** What the colours mean, on one line that scrolls. Each entry selects its rows. */
export function legend(
  properties: PlotProperties,
  isDark: boolean,
  picked: number | undefined,
  onPick: (code: number) => void,
): TemplateResult {
  const { colouring, clusterNames } = properties;
  const { entries, more } = legendEntries(properties);
  const title = colouring?.title ?? "Clusters";
  const shown = (code: number, name: string): string =>
    !colouring && code > 0 && !clusterNames?.has(code) ? String(code) : shortened(name, 40);
  const entry = ({ code, slot, name, count }: LegendEntry): TemplateResult => html`<button
    type="button" class="quiet" title="Select ${name}" aria-label="${name}, ${plural(count, "row")}"
    aria-pressed=${code === picked} @click=${(): void => onPick(code)}
  >${slotMark(slot, isDark)}<span>${shown(code, name)}</span><span class="muted">(${formatCount(count)})</span></button>`;
  return html`<div class="cp-legend" role="group" aria-label="Legend">
    <b title=${title} ?hidden=${!colouring && entries.length === 0}>${title}</b>
    ${colouring?.kind === "scale" ? [colouring.low, ramp(isDark), colouring.high] : entries.map(entry)}
    ${more ? html`<span class="muted">${more}</span>` : nothing}
  </div>`;
}
