import { shortened } from "../../model/format.js";
import type { Axis } from "../../model/picture.js";
import { type Box, dataAt } from "./camera.js";
import type { PlotProperties } from "./properties.js";
import { clamp, type Scene } from "./scene.js";
import { rounded, shape, text, textWidth } from "./svg.js";
import { hex } from "./theme.js";
import { type Tick, ticksOf } from "./ticks.js";

const fontSize = 11;
const titleRoom = 20;
const letterWidth = textWidth("0", fontSize);

function labelRoom(axis: Axis, plotWidth: number): number {
  const [low, high] = [axis.low, axis.high].map((end): number => axis.origin + axis.unit * end);
  const widths = ticksOf(axis, low!, high!, 8).map(({ label }): number =>
    textWidth(label, fontSize),
  );
  // Zooming in adds digits.
  return axis.ticks === "none"
    ? 0
    : clamp(Math.max(...widths) + 12, 36, Math.min(0.25 * plotWidth, 150));
}

/** The part of a plot of this size that is left for marks. */
export function frameWithin(width: number, height: number, properties: PlotProperties): Box {
  const { picture, thumbnail, domain } = properties;
  const hasAxes = picture && !thumbnail && !domain && picture.kind !== "tree";
  const left = hasAxes ? Math.round(titleRoom + labelRoom(picture.y, width)) : 0;
  const bottom = hasAxes ? titleRoom + (picture.x.ticks === "none" ? 0 : 20) : 0;
  return { left, top: 0, width: Math.max(width - left, 1), height: Math.max(height - bottom, 1) };
}

/** An axis that keeps its scale may run far past the rows, and needs no ticks out there. */
function nearRows(ticks: Tick[], { origin, unit, low, high }: Axis): Tick[] {
  const step = ticks.length > 1 ? ticks[1]!.value - ticks[0]!.value : Infinity;
  const [least, greatest] = [origin + unit * low - step, origin + unit * high + step];
  return ticks.filter(({ value }): boolean => value > least && value < greatest);
}

/** Grid lines, tick labels and titles, measured from the frame's corner. */
export function drawAxes({ camera, theme }: Scene): SVGElement[] {
  const { frame, x, y } = camera;
  const { width, height, left } = frame;
  if (left === 0) return [];
  const [west, north] = dataAt(camera, [0, 0]);
  const [east, south] = dataAt(camera, [width, height]);
  const widest = (ticks: Tick[]): number =>
    Math.max(...ticks.map(({ label }): number => textWidth(label, fontSize)));
  let across = ticksOf(x, west, east, Math.max(width / 110, 3));
  if (!x.categories && across.length * (widest(across) + 12) > width) {
    across = ticksOf(x, west, east, width / (2 * widest(across)));
  }

  let grid = "";
  const labels: SVGElement[] = [];
  for (const { value, label } of nearRows(across, x)) {
    const at = (width * (value - west)) / (east - west);
    const words = x.categories
      ? shortened(label, Math.max(width / across.length / letterWidth - 1, 2))
      : label;
    grid += `M${Math.round(at) + 0.5} 0V${rounded(height)}`;
    if (at + textWidth(words, fontSize) / 2 < width) labels.push(text(at, height + 11, words));
  }
  for (const { value, label } of nearRows(ticksOf(y, south, north, Math.max(height / 80, 3)), y)) {
    const at = (height * (north - value)) / (north - south);
    const room = left - titleRoom - 4;
    const words = y.categories ? shortened(label, room / letterWidth) : label;
    const squeeze =
      textWidth(words, fontSize) > room + 4
        ? { textLength: room, lengthAdjust: "spacingAndGlyphs" }
        : {};
    grid += `M0 ${Math.round(at) + 0.5}H${rounded(width)}`;
    if (at > 6 && at < height - 2)
      labels.push(text(-6, at, words, { "text-anchor": "end", ...squeeze }));
  }
  const titleY = height + (x.ticks === "none" ? 10 : 30);
  const title = { "font-size": 12, "font-weight": 500 };
  return [
    shape("path", {
      d: grid || `M.5 0V${height - 0.5}H${width}`,
      fill: "none",
      stroke: hex(theme.grid),
    }),
    shape("g", { fill: hex(theme.muted), "font-size": fontSize, "text-anchor": "middle" }, [
      ...labels,
      text(width / 2, titleY, shortened(x.title, width / 7), title),
      text(-height / 2, 10 - left, shortened(y.title, height / 7), {
        ...title,
        transform: "rotate(-90)",
      }),
    ]),
  ];
}
