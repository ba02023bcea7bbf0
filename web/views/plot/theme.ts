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

function fromHex(colour: string): Rgb {
  return Number.parseInt(colour.slice(1), 16);
}

/** Newer colour spaces, such as oklch, are left to the browser. */
function painted(css: string): Uint8ClampedArray {
  const context = document.createElement("canvas").getContext("2d", { willReadFrequently: true })!;
  context.fillStyle = css;
  context.fillRect(0, 0, 1, 1);
  return context.getImageData(0, 0, 1, 1).data;
}

/** From a computed style. */
function parse(css: string): Rgb {
  const [red, green, blue] = /^rgba?\((\d+), (\d+), (\d+)/.exec(css)?.slice(1) ?? painted(css);
  return (+red! << 16) | (+green! << 8) | +blue!;
}

/**
 * An unseen element that wears the plot's variables. Its colours have a transition, whose end
 * reports a change of theme whatever the cause: the system, an attribute or a host page's variable.
 */
export function themeProbe(onChange: () => void): HTMLElement {
  const probe = document.createElement("span");
  for (const role of roles) {
    const { style } = probe.appendChild(document.createElement("span"));
    style.color = `var(--_${role})`;
    style.setProperty("transition", "color 1ms", "important");
  }
  probe.addEventListener("transitionend", onChange);
  return probe;
}

export function readTheme(probe: HTMLElement): Theme {
  const entries = roles.map((role, i): [string, Rgb] => [
    role,
    parse(getComputedStyle(probe.children[i]!).color),
  ]);
  const colours = Object.fromEntries(entries) as Record<(typeof roles)[number], Rgb>;
  const isDark = (colours.ink & 0xff00) > (colours.background & 0xff00);
  const stops = rampHex(isDark).map(fromHex);
  const ramp = (at: number): Rgb => mix(stops[Math.floor(at)]!, stops[Math.ceil(at)]!, at % 1);
  return {
    ...colours,
    isDark,
    noCluster: fromHex(slotHex(-1, isDark)),
    slots: Array.from({ length: colourCount }, (_, slot): Rgb => fromHex(slotHex(slot, isDark))),
    ramp: Array.from({ length: 64 }, (_, step): Rgb => ramp(((stops.length - 1) * step) / 63)),
  };
}

export function slotRgb(theme: Theme, slot: number): Rgb {
  return slot < 0 ? theme.noCluster : theme.slots[slot % colourCount]!;
}
