import type { Axis, Picture } from "../../model/picture.js";
import type { Camera } from "./camera.js";
import type { PlotProperties } from "./properties.js";
import type { Theme } from "./theme.js";

/** All that one frame shows. It does not change while the frame is painted. */
export interface Scene extends PlotProperties {
  picture: Picture;
  camera: Camera;
  theme: Theme;
  /** Infinity from the trace's last step on. */
  time: number;
  /** 1 for each selected row, if any is. */
  selected: Uint8Array | undefined;
  /** A frame drawn in haste has only every so many rows and edges. */
  stride: number;
  /** Pixels from one row to the next, were they spread evenly. */
  spacing: number;
  /** Of an ordinary row. */
  radius: number;
}

export function clamp(value: number, low: number, high: number): number {
  return Math.max(low, Math.min(value, high));
}

const coverages: WeakMap<Picture, number> = new WeakMap();

/** The share of its bounds that a picture's rows in effect fill, judged on a sample. */
function coverage(picture: Picture): number {
  if (coverages.has(picture)) return coverages.get(picture)!;
  const { positions, x, y } = picture;
  const step = 2 * Math.ceil(positions.length / 8000);
  const side = Math.ceil(Math.sqrt(positions.length / step / 8));
  const cellOf = (at: number, { low, high }: Axis): number =>
    Math.min(Math.floor((side * (at - low)) / (high - low || 1)), side - 1);
  const counts = new Int32Array(side * side);
  let [total, squares] = [0, 0];
  for (let i = 0; i < positions.length; i += step) {
    const cell = side * cellOf(positions[i + 1]!, y) + cellOf(positions[i]!, x);
    if (!(cell >= 0)) continue;
    squares += 2 * counts[cell]!++ + 1;
    total++;
  }
  coverages.set(picture, (total * total) / squares / counts.length || 1);
  return coverages.get(picture)!;
}

export function sceneOf(
  properties: PlotProperties & { picture: Picture },
  camera: Camera,
  theme: Theme,
): Scene {
  const { picture, trace, time = Infinity } = properties;
  const { frame, zoom } = camera;
  const area = frame.width * frame.height;
  const spacing = zoom * Math.sqrt(area / Math.max(picture.positions.length / 2, 1));
  const largest = clamp(Math.sqrt(area) / 110, 2.2, 5.5);
  const { x, y } = picture;
  const held = Math.abs(camera.scaleX * (x.high - x.low) * camera.scaleY * (y.high - y.low));
  // Rows that bunch in a part of the frame are drawn smaller.
  const crowding = clamp((coverage(picture) * held) / (area * zoom ** 2), 0.03, 1) ** 0.2;
  return {
    ...properties,
    camera,
    theme,
    time: time > 0 && time >= (trace?.captions.length ?? 0) - 1 ? Infinity : time,
    selected: undefined,
    stride: 1,
    spacing,
    radius: clamp(0.78 * crowding * spacing ** 0.48, 0.55, largest),
  };
}

/** A row that stands for several is larger, by area at first and then more slowly. */
export function radiusOf({ picture, radius }: Scene, row: number): number {
  const copies = picture.copies.length > 0 ? picture.copies[row]! : 1;
  return copies > 1 ? radius * Math.min(copies ** 0.32, 4) : radius;
}

/**
 * How far a mark that is due at `due` has come, from 0 to 1. It takes `span` of a step, but never
 * starts before the step that it belongs to.
 */
export function progress(time: number, due: number, span: number): number {
  if (due === Infinity) return 0;
  if (time >= due) return 1;
  const start = Math.max(due - span, Math.ceil(due) - 1);
  return time <= start ? 0 : (time - start) / (due - start);
}

/** A mark due at the end of a step takes the whole step; one of a sequence within it is quick. */
export function growth(time: number, due: number): number {
  const share = progress(time, due, Number.isInteger(due) ? 1 : 0.25);
  return share * (2 - share);
}

/** 1 until the end of the step in which a mark came, and then fading. */
export function freshness(time: number, due: number): number {
  return clamp(1 - (time - Math.ceil(due)) / 0.4, 0, 1);
}

/** How far a row has taken its cluster's colour. */
export function colourShare({ trace, time, clusters }: Scene, row: number): number {
  if (!clusters) return 0;
  if (time === Infinity) return 1;
  return trace ? progress(time, trace.rowColoured[row]!, 0.15) : 0;
}

/** How much of a tree edge is there. */
export function edgeShare({ trace, time }: Scene, edge: number): number {
  if (time === Infinity) return 1;
  return trace ? growth(time, trace.edgeShown[edge]!) : 0;
}
