import { mostLegendEntries } from "../../model/picture.js";
import { shapeOf, slotOf } from "../palette.js";
import type { Painter } from "./painter.js";
import { colourShare, radiusOf, type Scene } from "./scene.js";
import { overRange, type Work } from "./slices.js";
import { mix, slotRgb } from "./theme.js";

const dimmed = 0.16;

/** Among a crowd of clusters, those of one row step back so that real groups can be seen. */
function firstLoneLabel({ clusters, colouring }: Scene): number {
  if (!clusters || colouring || clusters.sizes.length <= mostLegendEntries) return Infinity;
  const first = clusters.sizes.indexOf(1, 1);
  return first > 1 ? first : Infinity;
}

/** Returns the function that paints one row, if it is in view. */
function rowPainter(scene: Scene, painter: Painter): (row: number, emphasis: number) => void {
  const { picture, camera, theme, clusters, slots, colouring, radius: usual } = scene;
  const { positions } = picture;
  const { scaleX, scaleY, shiftX, shiftY } = camera;
  const margin = 5 * usual;
  const [right, bottom] = [camera.frame.width + margin, camera.frame.height + margin];
  // Crowded rows are translucent, so that density shows; a sample makes up for those left out.
  const opacity = 1 - (1 - Math.min(0.5 + 0.2 * usual, 1)) ** scene.stride;
  // Rows step back while the tree grows among them.
  const waiting = scene.time > 0 && scene.trace ? 1 - 0.35 * Math.min(scene.time, 1) : 1;
  const firstLone = firstLoneLabel(scene);

  return (row, emphasis): void => {
    const x = shiftX + scaleX * positions[2 * row]!;
    const y = shiftY + scaleY * positions[2 * row + 1]!;
    if (!(x > -margin && x < right && y > -margin && y < bottom)) return;
    const radius = radiusOf(scene, row);
    const alpha = Math.min(opacity * emphasis, 1);
    if (colouring?.kind === "scale") {
      const share = colouring.shares[row]!;
      const colour =
        share >= 0 ? theme.ramp[(share * (theme.ramp.length - 1)) | 0]! : theme.noCluster;
      painter.dot(x, y, radius, 0, colour, alpha);
      return;
    }
    const share = colouring ? 1 : colourShare(scene, row);
    const label = clusters?.labels[row] ?? 0;
    const slot = colouring ? colouring.codes[row]! - 1 : slotOf(label, slots);
    const isLone = label >= firstLone;
    const size = waiting + ((slot < 0 || isLone ? 0.75 : 1) - waiting) * share;
    const colour = mix(theme.row, slotRgb(theme, slot), share);
    painter.dot(
      x,
      y,
      radius * size,
      share > 0.5 ? shapeOf(slot) : 0,
      colour,
      isLone ? alpha * (1 - 0.5 * share) : alpha,
    );
  };
}

/** One mark for each spot; then the selected rows, over the dimmed rest. */
export function* paintRows(scene: Scene, painter: Painter): Work {
  const { picture, selection, selected, stride } = scene;
  const { copies, positions } = picture;
  const paintRow = rowPainter(scene, painter);
  const emphasis = selected ? dimmed : 1;
  const rows = positions.length / 2;
  const sampled = (begin: number, end: number): void => {
    for (let row = begin; row < end; row += stride) {
      if (copies.length === 0 || copies[row] === 1) paintRow(row, emphasis);
    }
  };
  yield* overRange(rows, sampled, stride);
  // A few spots may hold most of the rows, so only the slightest of them are ever left out.
  yield* overRange(copies.length, (begin, end): void => {
    for (let row = begin; row < end; row++) {
      const count = copies[row]!;
      if (count > 1 && row % stride < count) paintRow(row, emphasis);
    }
  });
  if (!selected || !selection) return;
  const step = Math.ceil((stride * selection.length) / rows);
  const chosen = (begin: number, end: number): void => {
    for (let i = begin; i < end; i += step) paintRow(selection[i]!, 2);
  };
  yield* overRange(selection.length, chosen, step);
}
