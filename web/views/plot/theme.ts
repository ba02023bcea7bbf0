import { color, interpolateRgbBasis } from "d3";
import { colourCount, rampHex, slotHex } from "../palette.js";

/** 0xRRGGBB. */
export type Rgb = number;

const roles = ["background", "ink", "muted", "grid", "row", "edge", "fresh", "cut"] as const;

/** The plot's CSS variables and the palette, as numbers that a canvas can use. */
export interface Theme extends Record<(typeof roles)[number], Rgb> {
  isDark: boolean;
  noCluster: Rgb;
  slots: Rgb[];
  ramp: Rgb[];
}

export function hex(colour: Rgb): string {
  return `#${colour.toString(16).padStart(6, "0")}`;
}

export function mix(from: Rgb, to: Rgb, share: number): Rgb {
  if (share <= 0) return from;
  if (share >= 1) return to;
  const weight = (share * 256) | 0;
  const outer = ((from & 0xff00ff) * (256 - weight) + (to & 0xff00ff) * weight) >>> 8;
  const middle = ((from & 0xff00) * (256 - weight) + (to & 0xff00) * weight) >>> 8;
  return (outer & 0xff00ff) | (middle & 0xff00);
}

function parse(css: string): Rgb {
  const parsed = color(css);
  if (parsed) return Number.parseInt(parsed.formatHex().slice(1), 16);
  // Newer colour spaces, such as oklch, are left to the browser.
  const context = document.createElement("canvas").getContext("2d", { willReadFrequently: true })!;
  context.fillStyle = css;
  context.fillRect(0, 0, 1, 1);
  const [red, green, blue] = context.getImageData(0, 0, 1, 1).data;
  return (red! << 16) | (green! << 8) | blue!;
}

/** Resolves the variables through `probe`, an empty element within the plot. */
export function readTheme(probe: HTMLElement): Theme {
  const entries = roles.map((role): [string, Rgb] => {
    probe.style.color = `var(--_${role})`;
    return [role, parse(getComputedStyle(probe).color)];
  });
  const colours = Object.fromEntries(entries) as Record<(typeof roles)[number], Rgb>;
  const isDark = (colours.ink & 0xff00) > (colours.background & 0xff00);
  const ramp = interpolateRgbBasis([...rampHex(isDark)]);
  return {
    ...colours,
    isDark,
    noCluster: parse(slotHex(-1, isDark)),
    slots: Array.from({ length: colourCount }, (_, slot): Rgb => parse(slotHex(slot, isDark))),
    ramp: Array.from({ length: 64 }, (_, step): Rgb => parse(ramp(step / 63))),
  };
}

export function slotRgb(theme: Theme, slot: number): Rgb {
  return slot < 0 ? theme.noCluster : theme.slots[slot % colourCount]!;
}
