// Cutting a tree at one height. `lengths` are its edges' lengths, ascending.
import { bisectLeft, bisectRight } from "d3";

/** Every height from `low` up to, but not including, `high` gives the same clusters. */
export interface Level {
  clusters: number;
  low: number;
  high: number;
}

/** `low` equals `high` where so many clusters are had only by cutting some of equal edges. */
export function levelOf(lengths: Float64Array, clusters: number): Level {
  const kept = Math.max(0, lengths.length + 1 - clusters);
  return { clusters, low: lengths[kept - 1] ?? 0, high: lengths[kept] ?? Number.POSITIVE_INFINITY };
}

export function levelAt(lengths: Float64Array, height: number): Level {
  const kept = bisectRight(lengths, height);
  return levelOf(lengths, lengths.length + 1 - kept);
}

/** The level that is `steps` different lengths higher, or lower if negative. */
export function stepLevel(lengths: Float64Array, from: Level, steps: number): Level {
  let level = from;
  for (let taken = 0; taken < Math.abs(steps); taken++) {
    const { low, high } = level;
    const shorter = lengths[bisectLeft(lengths, low) - 1] ?? 0;
    level = levelAt(lengths, steps > 0 ? high : shorter);
  }
  return level;
}

/** The number with the fewest digits from `low` up to, but not including, `high`. */
export function roundestIn({ low, high }: Pick<Level, "low" | "high">): number {
  const limit = Math.min(high, 2 * low);
  if (low <= 0) return 0;
  const leading = Math.floor(Math.log10(low));
  for (let power = leading; power > leading - 15; power--) {
    const units = Math.floor(low / 10 ** power);
    for (const candidate of [Number(`${units}e${power}`), Number(`${units + 1}e${power}`)]) {
      if (candidate >= low && candidate < limit) return candidate;
    }
  }
  return low;
}

/** The length that lies above this share of those that are not 0. */
export function lengthAbove(lengths: Float64Array, share: number): number {
  const zeros = bisectRight(lengths, 0);
  return lengths[zeros + Math.floor((lengths.length - zeros) * share)]!;
}
