import { range, tickStep, ticks, utcTicks } from "d3";
import type { Axis } from "../../model/picture.js";

export interface Tick {
  value: number;
  label: string;
}

/** With the digits that tell a value from one that is `step` away. */
function writeNumber(value: number, step: number): string {
  if (value === 0) return "0";
  const [size, fineness] = [value, step].map((x): number => Math.floor(Math.log10(Math.abs(x))));
  const written =
    fineness! >= 6 || (size! < -4 && fineness! < 0)
      ? value.toExponential(Math.min(size! - fineness!, 15)).replace(/\.?0*e\+?/, "e")
      : value.toFixed(Math.min(Math.max(-fineness!, 0), 20));
  // Four digits may be a year.
  const grouped = size! > 3 ? written.replace(/\B(?=(\d{3})+(\.|$))(?<!\.\d*)/g, ",") : written;
  return grouped.replaceAll("-", "−");
}

function dateTicks(low: number, high: number, count: number): Tick[] {
  const dates = utcTicks(new Date(low), new Date(high), count);
  const texts = dates.map((date): string => date.toISOString());
  const endings = [
    "-01-01T00:00:00.000Z",
    "-01T00:00:00.000Z",
    "T00:00:00.000Z",
    ":00.000Z",
    ".000Z",
    "Z",
  ];
  const shared = endings.find((ending): boolean =>
    texts.every((t): boolean => t.endsWith(ending)),
  )!;
  return dates.map((date, i): Tick => {
    const [day, time] = texts[i]!.slice(0, -shared.length).split("T");
    return { value: +date, label: !time || /^[0:.]+$/.test(time) ? day! : time };
  });
}

/** About `count` round values between two of the data's values. */
export function ticksOf(axis: Axis, low: number, high: number, count: number): Tick[] {
  if (axis.ticks === "none" || !Number.isFinite(high - low) || high <= low) return [];
  if (axis.ticks === "date") return dateTicks(low, high, count);
  if (axis.categories) {
    const first = Math.max(Math.ceil(low), 0);
    const inView = axis.categories.slice(first, Math.max(Math.floor(high) + 1, 0));
    const every = Math.ceil(inView.length / (2 * count));
    return inView
      .map((label, i): Tick => ({ value: first + i, label }))
      .filter(({ value }): boolean => value % every === 0);
  }
  const usual = tickStep(low, high, count);
  // Wide steps in degrees must divide a half turn.
  const isWide = axis.ticks !== "number" && usual >= 50;
  const step = isWide ? 0.9 * usual : usual;
  const values = isWide ? range(Math.ceil(low / step) * step, high, step) : ticks(low, high, count);
  const isLongitude = axis.ticks === "longitude";
  return values
    .filter((value): boolean => axis.ticks !== "latitude" || Math.abs(value) <= 90)
    .map((value): Tick => {
      if (axis.ticks === "number") return { value, label: writeNumber(value, step) };
      const degrees = isLongitude ? value - 360 * Math.round(value / 360) : value;
      const side = Math.abs(degrees) % 180 === 0 ? "" : (isLongitude ? "WE" : "SN")[+(degrees > 0)];
      return { value, label: `${writeNumber(Math.abs(degrees), step)}°${side}` };
    });
}
