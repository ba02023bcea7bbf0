import { mostLegendEntries } from "../../model/picture.js";
import { shapeOf, slotOf } from "../palette.js";
import { isCrowded, paintCrowd, type RowList } from "./crowd.js";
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

type PaintRow = (row: number, x: number, y: number, alpha: number, radius?: number) => void;

function rowPainter(scene: Scene, painter: Painter): PaintRow {
  const { theme, clusters, slots, colouring } = scene;
  // Rows step back while the tree grows among them.
  const waiting = scene.time > 0 && scene.trace ? 1 - 0.35 * Math.min(scene.time, 1) : 1;
  const firstLone = firstLoneLabel(scene);

  return (row, x, y, alpha, radius = scene.radius): void => {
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
    const size = waiting + ((slot < 0 || isLone ? 0.8 : 1) - waiting) * share;
    const colour = mix(theme.row, slotRgb(theme, slot), share);
    const strength = isLone ? 1 - 0.45 * share : 1;
    painter.dot(
      x,
      y,
      Math.max(radius * size, 0.55),
      share > 0.5 ? shapeOf(slot) : 0,
      colour,
      alpha * strength,
    );
  };
}

/** One mark for each spot; then the selected rows, over the dimmed rest. */
export function* paintRows(scene: Scene, painter: Painter): Work {
  const { picture, camera, selection, selected, stride, radius } = scene;
  const { copies, positions } = picture;
  const { scaleX, scaleY, shiftX, shiftY, frame } = camera;
  const paintAt = rowPainter(scene, painter);
  const margin = 5 * radius;
  // Small marks are translucent, so that density shows; a sample makes up for those left out.
  const opacity = 1 - (1 - Math.min(0.5 + 0.2 * radius, 1)) ** stride;
  const paintRow = (row: number, alpha: number): void => {
    const x = shiftX + scaleX * positions[2 * row]!;
    const y = shiftY + scaleY * positions[2 * row + 1]!;
    if (x > -margin && x < frame.width + margin && y > -margin && y < frame.height + margin) {
      paintAt(row, x, y, alpha, radiusOf(scene, row));
    }
  };
  const crowded = isCrowded(scene);
  const paintList = (list: RowList, emphasis: number): Work => {
    const { rows, step } = list;
    if (crowded) {
      return paintCrowd(scene, list, (row, x, y, strength): void =>
        paintAt(row, x, y, Math.min(strength * emphasis, 1)),
      );
    }
    const alpha = Math.min(opacity * emphasis, 1);
    const visit = (begin: number, end: number): void => {
      for (let i = begin; i < end; i += step) {
        if (rows || copies.length === 0 || copies[i] === 1) paintRow(rows ? rows[i]! : i, alpha);
      }
    };
    return overRange(list.length, visit, step);
  };

  const emphasis = selected ? dimmed : 1;
  const length = positions.length / 2;
  yield* paintList({ length, step: stride }, emphasis);
  // A few spots may hold most of the rows, so only the slightest of them are ever left out.
  const least = crowded ? 20 : 2;
  yield* overRange(copies.length, (begin, end): void => {
    for (let row = begin; row < end; row++) {
      const count = copies[row]!;
      if (count >= least && row % stride < count) paintRow(row, opacity * emphasis);
    }
  });
  if (!selected || !selection) return;
  const step = Math.ceil((stride * selection.length) / length);
  yield* paintList({ length: selection.length, step, rows: selection }, 2);
}
