// What a frame shows, from the bottom up, as a function of the scene's time.
import { slotOf } from "../palette.js";
import { pixelOf } from "./camera.js";
import { paintCuts, paintEdges, paintLinks } from "./edge-layers.js";
import type { Painter } from "./painter.js";
import { paintRows } from "./row-layer.js";
import { clamp, colourShare, growth, type Scene } from "./scene.js";
import type { Work } from "./slices.js";
import { mix, slotRgb } from "./theme.js";

/** Where the picture keeps no lengths, a sphere is only a ring that marks its row. */
const ringRadius = 9;

function* paintSpheres(scene: Scene, painter: Painter): Work {
  const { trace, time, picture, camera, theme, clusters, slots } = scene;
  if (!trace) return;
  const { row, radius, shown, hidden } = trace.spheres;
  const { width, height } = camera.frame;
  const across = picture.weightLength[0] * camera.scaleX;
  const down = picture.weightLength[1] * -camera.scaleY;
  const opacity = clamp(9 / Math.sqrt(row.length), 0.16, 0.6);
  let area = 0;
  for (let i = 0; i < row.length; i++) {
    const share = growth(time, shown[i]!);
    const alpha = opacity * (1 - growth(time, hidden[i]!));
    if (share === 0 || alpha === 0) continue;
    const [x, y] = pixelOf(camera, picture.positions, row[i]!);
    const radiusX = share * (across > 0 ? across * radius[i]! : ringRadius);
    const radiusY = share * (down > 0 ? down * radius[i]! : ringRadius);
    if (!(x + radiusX > 0 && x - radiusX < width && y + radiusY > 0 && y - radiusY < height))
      continue;
    const own = slotRgb(theme, slotOf(clusters?.labels[row[i]!] ?? 0, slots));
    const colour = mix(theme.slots[0]!, own, colourShare(scene, row[i]!));
    if (radiusX > 0.5) painter.disc(x, y, radiusX, radiusY, colour, alpha);
    area += Math.min(4 * radiusX * radiusY, width * height) + 100;
    if (area > width * height) {
      area = 0;
      yield;
    }
  }
}

export function* paintScene(scene: Scene, painter: Painter): Work {
  const hasEdges = scene.showEdges !== false;
  // A crowd of rows would hide the tree as it grows.
  const isTreeOnTop = scene.time < Infinity && scene.spacing < 12;
  yield* paintSpheres(scene, painter);
  yield* paintLinks(scene, painter);
  if (hasEdges && !isTreeOnTop) yield* paintEdges(scene, painter);
  if (hasEdges && scene.time === Infinity) yield* paintCuts(scene, painter);
  yield* paintRows(scene, painter);
  if (hasEdges && isTreeOnTop) yield* paintEdges(scene, painter);
  if (hasEdges && scene.time < Infinity) yield* paintCuts(scene, painter);
}
