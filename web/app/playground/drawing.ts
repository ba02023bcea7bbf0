import { fileSource, type NamedSource } from "../../state/analysis.js";
import type { Point, Stroke } from "../../views/plot/properties.js";

/** Points placed by hand. Each has a number that lasts, so that its cluster keeps its colour. */
export type Drawing = readonly { id: number; at: Point }[];

/** More would no longer follow the hand. */
export const mostPoints: number = 10_000;

const drawings: WeakMap<Int32Array, Drawing> = new WeakMap();
let pointsMade = 0;

export function drawingOf(source: NamedSource | undefined): Drawing | undefined {
  return source?.rowIds && drawings.get(source.rowIds);
}

export function sourceOf(drawing: Drawing): NamedSource {
  const lines = drawing.map(({ at: [x, y] }): string => `${x.toFixed(2)},${y.toFixed(2)}\n`);
  const rowIds = Int32Array.from(drawing, ({ id }): number => id);
  drawings.set(rowIds, drawing);
  return {
    ...fileSource(new Blob(["x,y\n", lines.join("")]), "Drawing"),
    // A handful of points is too little to guess from.
    read: {
      separator: ",",
      decimal: ".",
      header: true,
      footerRows: 0,
      roles: ["x=number", "y=number"],
    },
    rowIds,
  };
}

/** The same drawing where the stroke changes nothing. */
export function afterStroke(drawing: Drawing, { tool, points, radius }: Stroke): Drawing {
  const isClear = ({ at }: Drawing[number]): boolean =>
    points.every(
      ([x, y]): boolean => Math.hypot((at[0] - x) / radius[0], (at[1] - y) / radius[1]) > 1,
    );
  const added = (at: Point): Drawing[number] => ({ id: ++pointsMade, at });
  const next =
    tool === "erase"
      ? drawing.filter(isClear)
      : [...drawing, ...points.map(added)].slice(0, mostPoints);
  return next.length === drawing.length ? drawing : next;
}
