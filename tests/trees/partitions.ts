import { randomLcg, range, shuffler } from "d3";

/** Numbers clusters in order of first row, so that equal partitions are equal lists. 0 stays. */
export function renumbered(labels) {
  const numbers = new Map([[0, 0]]);
  return Array.from(labels, (label) => {
    if (!numbers.has(label)) numbers.set(label, numbers.size);
    return numbers.get(label);
  });
}

export function matrixOf(rows) {
  return { values: Float64Array.from(rows.flat()), dimensions: rows[0].length };
}

export function rowsOf({ values, dimensions }) {
  return range(0, values.length, dimensions).map((at) => [...values.slice(at, at + dimensions)]);
}

export function shuffledOrder(count, seed) {
  return shuffler(randomLcg(seed))(range(count));
}
