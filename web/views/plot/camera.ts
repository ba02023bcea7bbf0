import type { Axis, Picture } from "../../model/picture.js";
import type { PlotProperties, Point } from "./properties.js";

/** In CSS pixels from the plot's top left corner. */
export interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

/** A pixel is `shift + scale * position`, from the frame's top left corner. */
export interface Camera {
  frame: Box;
  x: Axis;
  y: Axis;
  scaleX: number;
  scaleY: number;
  shiftX: number;
  shiftY: number;
  zoom: number;
}

export interface Zoom {
  k: number;
  x: number;
  y: number;
}

const plainAxis = (title: string): Axis => ({
  title,
  origin: 0,
  unit: 1,
  low: 0,
  high: 1,
  ticks: "number",
});

function within(axis: Axis, [low, high]: readonly [number, number]): Axis {
  return { ...axis, low: (low - axis.origin) / axis.unit, high: (high - axis.origin) / axis.unit };
}

/** What the unzoomed frame must hold. */
function subject({ picture, domain }: PlotProperties): Pick<Picture, "x" | "y" | "aspect"> {
  const { x = plainAxis(""), y = plainAxis(""), aspect } = picture ?? {};
  if (!domain) return { x, y, aspect };
  return { x: within(x, domain.x), y: within(y, domain.y), aspect: x.unit / y.unit };
}

/** Changes whenever a zoomed view would no longer show the same place. */
export function subjectKey(properties: PlotProperties): string {
  return JSON.stringify(properties.domain ?? subject(properties));
}

export function cameraFor(
  properties: PlotProperties,
  frame: Box,
  { k, x: dx, y: dy }: Zoom,
): Camera {
  const { x, y, aspect } = subject(properties);
  const inset = Math.min(44, 0.11 * Math.min(frame.width, frame.height));
  let scaleX = (frame.width - inset) / (x.high - x.low);
  let scaleY = (frame.height - inset) / (y.high - y.low);
  if (aspect) {
    scaleY = Math.min(scaleY, scaleX / aspect);
    scaleX = scaleY * aspect;
  }
  // All rows share one value.
  if (!Number.isFinite(scaleX)) scaleX = frame.width / 2;
  if (!Number.isFinite(scaleY)) scaleY = frame.height / 2;
  return {
    frame,
    x,
    y,
    scaleX: k * scaleX,
    scaleY: -k * scaleY,
    shiftX: dx + (k * (frame.width - scaleX * (x.low + x.high))) / 2,
    shiftY: dy + (k * (frame.height + scaleY * (y.low + y.high))) / 2,
    zoom: k,
  };
}

export function pixelOf(camera: Camera, positions: ArrayLike<number>, row: number): Point {
  return [
    camera.shiftX + camera.scaleX * positions[2 * row]!,
    camera.shiftY + camera.scaleY * positions[2 * row + 1]!,
  ];
}

export function isInFrame({ frame }: Camera, [x, y]: Point): boolean {
  return x >= 0 && y >= 0 && x <= frame.width && y <= frame.height;
}

/** The data's values at a pixel. */
export function dataAt(camera: Camera, [x, y]: Point): Point {
  return [
    camera.x.origin + (camera.x.unit * (x - camera.shiftX)) / camera.scaleX,
    camera.y.origin + (camera.y.unit * (y - camera.shiftY)) / camera.scaleY,
  ];
}
