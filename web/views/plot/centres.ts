import type { Picture } from "../../model/picture.js";
import type { PlotProperties } from "./properties.js";
import { overRange, type Work } from "./slices.js";

/** Where each cluster is in a picture, by label. */
export interface Centres {
  /** x, y of its mean; NaN if none of its rows is drawn. */
  means: Float64Array;
  /** Its row nearest to the mean, which unlike the mean lies on a ring or an arc; else -1. */
  rows: Int32Array;
}

/** Labels go by size, so these are the largest clusters. */
const mostCentres = 5000;
const known: WeakMap<Int32Array, { picture: Picture; centres: Centres }> = new WeakMap();

export function* findCentres(
  picture: Picture,
  { labels, sizes }: NonNullable<PlotProperties["clusters"]>,
): Work<Centres> {
  const kept = known.get(labels);
  if (kept?.picture === picture) return kept.centres;
  const { positions } = picture;
  const count = Math.min(sizes.length, mostCentres + 1);
  const means = new Float64Array(2 * count);
  const drawn = new Int32Array(count);
  yield* overRange(labels.length, (begin, end): void => {
    for (let row = begin; row < end; row++) {
      const label = labels[row]!;
      if (label >= count || Number.isNaN(positions[2 * row])) continue;
      means[2 * label]! += positions[2 * row]!;
      means[2 * label + 1]! += positions[2 * row + 1]!;
      drawn[label]!++;
    }
  });
  for (let i = 0; i < means.length; i++) means[i]! /= drawn[i >> 1]!;

  const rows = new Int32Array(count).fill(-1);
  const nearest = new Float64Array(count).fill(Infinity);
  const aspect = picture.aspect ?? 1;
  yield* overRange(labels.length, (begin, end): void => {
    for (let row = begin; row < end; row++) {
      const label = labels[row]!;
      if (label >= count) continue;
      const dx = aspect * (positions[2 * row]! - means[2 * label]!);
      const dy = positions[2 * row + 1]! - means[2 * label + 1]!;
      if (!(dx * dx + dy * dy < nearest[label]!)) continue;
      nearest[label] = dx * dx + dy * dy;
      rows[label] = row;
    }
  });
  known.set(labels, { picture, centres: { means, rows } });
  return { means, rows };
}
