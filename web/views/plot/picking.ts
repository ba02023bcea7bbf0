// Finding rows and edges by their pixels. A plain scan in slices is quick enough for a pointer, and
// needs no index to be built for each picture.
import type { Point } from "./properties.js";
import { radiusOf, type Scene } from "./scene.js";
import { Segment } from "./segments.js";
import { overRange, rowsWhere, type Work } from "./slices.js";

export interface Target {
  kind: "row" | "edge";
  index: number;
}

/** The row of least `cost`, given its offset from `from`, if that is under `limit`. */
export function* bestRow(
  { picture, camera }: Scene,
  from: Point,
  cost: (dx: number, dy: number) => number,
  limit: number = Infinity,
): Work<{ row: number; cost: number } | undefined> {
  const { positions } = picture;
  const { scaleX, scaleY } = camera;
  const [shiftX, shiftY] = [camera.shiftX - from[0], camera.shiftY - from[1]];
  const best = { row: -1, cost: limit };
  yield* overRange(positions.length / 2, (begin, end): void => {
    for (let row = begin; row < end; row++) {
      const own = cost(
        shiftX + scaleX * positions[2 * row]!,
        shiftY + scaleY * positions[2 * row + 1]!,
      );
      if (!(own < best.cost)) continue;
      best.row = row;
      best.cost = own;
    }
  });
  return best.row < 0 ? undefined : best;
}

export const squaredLength = (dx: number, dy: number): number => dx * dx + dy * dy;

export function canEdit({ onEdgeClick, tree, showEdges, time }: Scene): boolean {
  return (
    onEdgeClick !== undefined && tree !== undefined && showEdges !== false && time === Infinity
  );
}

function* nearestEdge(scene: Scene, [x, y]: Point, reach: number): Work<number | undefined> {
  const { source, target } = scene.tree!;
  const segment = new Segment(scene);
  let [best, least]: [number | undefined, number] = [undefined, reach * reach];
  yield* overRange(source.length, (begin, end): void => {
    for (let edge = begin; edge < end; edge++) {
      if (!segment.join(source[edge]!, target[edge]!)) continue;
      const squared = segment.squaredDistance(x, y);
      if (squared < least) [best, least] = [edge, squared];
    }
  });
  return best;
}

/** The row under a pixel, else an edge that can be edited, else a row within `reach`. */
export function* pick(scene: Scene, at: Point, reach: number): Work<Target | undefined> {
  const near = yield* bestRow(scene, at, squaredLength, (4 * scene.radius + reach) ** 2);
  const gap = near ? Math.sqrt(near.cost) - radiusOf(scene, near.row) : Infinity;
  const edge = gap > 2 && canEdit(scene) ? yield* nearestEdge(scene, at, reach) : undefined;
  if (edge !== undefined) return { kind: "edge", index: edge };
  return near && gap < reach ? { kind: "row", index: near.row } : undefined;
}

/** The rows within an outline, by way of a filled mask, so that its corners cost nothing. */
export function* rowsWithin({ picture, camera }: Scene, outline: string): Work<Int32Array> {
  const { positions } = picture;
  const { scaleX, scaleY, shiftX, shiftY, frame } = camera;
  const canvas = document.createElement("canvas");
  const [width, height] = [Math.ceil(frame.width), Math.ceil(frame.height)];
  Object.assign(canvas, { width, height });
  const context = canvas.getContext("2d", { willReadFrequently: true })!;
  context.fill(new Path2D(outline));
  const mask = context.getImageData(0, 0, width, height).data;
  return yield* rowsWhere(positions.length / 2, (row): boolean => {
    const x = shiftX + scaleX * positions[2 * row]!;
    const y = shiftY + scaleY * positions[2 * row + 1]!;
    return (
      x >= 0 &&
      y >= 0 &&
      x < width &&
      y < height &&
      mask[4 * ((y | 0) * width + (x | 0)) + 3]! > 127
    );
  });
}

export function rowsOnSpot({ picture: { positions } }: Scene, row: number): Work<Int32Array> {
  const [x, y] = [positions[2 * row], positions[2 * row + 1]];
  const isThere = (other: number): boolean =>
    positions[2 * other] === x && positions[2 * other + 1] === y;
  return rowsWhere(positions.length / 2, isThere);
}
