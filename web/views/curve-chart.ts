import { extent, least, scaleLinear } from "d3";
import { html, nothing, svg, type TemplateResult } from "lit-html";
import { formatNumber } from "../model/format.js";
import type { Curve } from "../model/result.js";

export interface CurveProperties {
  xLabel: string;
  /** The parameter's value in the result on show. */
  current: number | undefined;
  onPick?: ((x: number) => void) | undefined;
}

const [width, height] = [268, 76];
const frame = { left: 40, right: width - 6, top: 7, bottom: height - 18 };

/** A small line chart of a figure over a parameter. A click takes the value under it. */
export function curveChart(curve: Curve, { xLabel, current, onPick }: CurveProperties): unknown {
  const points = Array.from(curve.x, (x, i): [number, number] => [x, curve.y[i]!])
    .filter((point): boolean => point.every(Number.isFinite))
    .sort(([a], [b]): number => a - b);
  if (points.length < 2) return nothing;
  const [first, last] = [points[0]![0], points.at(-1)![0]];
  const [low, high] = extent(points, ([, y]): number => y) as [number, number];
  const x = scaleLinear([first, last], [frame.left, frame.right]).clamp(true);
  const y = scaleLinear([Math.min(0, low), high || 1], [frame.bottom, frame.top]);
  const line = points.map(([a, b]): string => `${x(a)},${y(b)}`).join(" ");
  const inWords = points.map(([a, b]): string => `${formatNumber(b)} at ${formatNumber(a)}`);

  function pick(event: MouseEvent): void {
    const box = (event.currentTarget as Element).getBoundingClientRect();
    const at = ((event.clientX - box.left) * width) / box.width;
    onPick?.(least(points, ([a]): number => Math.abs(x(a) - at))![0]);
  }
  const label = (at: number, level: number, anchor: string, text: string): TemplateResult =>
    svg`<text x=${at} y=${level} text-anchor=${anchor}>${text}</text>`;

  return html`<figure class="curve">
    <figcaption class="small">${curve.title}</figcaption>
    <svg
      viewBox="0 0 ${width} ${height}"
      role="img"
      aria-label="${curve.title}, by ${xLabel}: ${inWords.join("; ")}."
      class=${onPick ? "pickable" : ""}
      @click=${pick}
    >
      <path class="base" d="M${frame.left} ${frame.bottom}H${frame.right}" />
      <polygon points="${frame.left},${frame.bottom} ${line} ${frame.right},${frame.bottom}" />
      <polyline points=${line} />
      ${
        current === undefined || current < first || current > last
          ? nothing
          : svg`<path class="current" d="M${x(current)} ${frame.top - 4}V${frame.bottom + 3}" />`
      }
      ${label(frame.left - 5, frame.top + 4, "end", formatNumber(y.domain()[1]!))}
      ${label(frame.left - 5, frame.bottom + 2, "end", formatNumber(y.domain()[0]!))}
      ${label(frame.left, height - 3, "start", formatNumber(first))}
      ${label((frame.left + frame.right) / 2, height - 3, "middle", xLabel)}
      ${label(frame.right, height - 3, "end", formatNumber(last))}
    </svg>
  </figure>`;
}
