// Each distance from its definition, on rows as the user gives them.
type Row = number[];
type Distance = (a: Row, b: Row) => number;

const sum = (values: number[]) => values.reduce((total, x) => total + x, 0);
const gaps = (a: Row, b: Row) => a.map((x, i) => Math.abs(x - b[i]));
const dot = (a: Row, b: Row) => sum(a.map((x, i) => x * b[i]));
const radians = (degrees: number) => (degrees * Math.PI) / 180;
const columnsOf = (rows: Row[]) => rows[0].map((_, j) => rows.map((row) => row[j]));

/** Solves matrix * x = right by Gauss-Jordan elimination; the matrix is positive definite. */
function solve(matrix: Row[], right: Row): Row {
  const rows = matrix.map((row, i) => [...row, right[i]]);
  rows.forEach((_, pivot) => {
    rows[pivot] = rows[pivot].map((x) => x / rows[pivot][pivot]);
    rows.forEach((row, i) => {
      if (i !== pivot) rows[i] = row.map((x, j) => x - row[pivot] * rows[pivot][j]);
    });
  });
  return rows.map((row) => row[right.length]);
}

/** Given the whole table, the distance between two of its rows. */
export const distances: Record<string, (rows: Row[]) => Distance> = {
  euclidean: () => (a, b) => Math.hypot(...gaps(a, b)),
  manhattan: () => (a, b) => sum(gaps(a, b)),
  chebyshev: () => (a, b) => Math.max(...gaps(a, b)),
  cosine: () => (a, b) => 1 - dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b)),
  haversine: () => (a, b) => {
    const [north, east] = gaps(a, b).map((gap) => Math.sin(radians(gap) / 2) ** 2);
    const ring = Math.cos(radians(a[0])) * Math.cos(radians(b[0]));
    return 2 * 6371.0088 * Math.asin(Math.sqrt(north + ring * east));
  },
  mahalanobis: (rows) => {
    const centred = columnsOf(rows).map((xs) => xs.map((x) => x - sum(xs) / xs.length));
    const covariance = centred.map((xs) => centred.map((ys) => dot(xs, ys) / (rows.length - 1)));
    return (a, b) => {
      const difference = a.map((x, i) => x - b[i]);
      return Math.sqrt(dot(difference, solve(covariance, difference)));
    };
  },
  hamming: () => (a, b) => gaps(a, b).filter((gap) => gap > 0).length,
  jaccard: () => (a, b) =>
    1 - a.filter((x, i) => x && b[i]).length / a.filter((x, i) => x || b[i]).length,
  gower: (rows) => {
    const ranges = columnsOf(rows).map((xs) => Math.max(...xs) - Math.min(...xs) || 1);
    return (a, b) => sum(gaps(a, b).map((gap, i) => gap / ranges[i])) / a.length;
  },
};

/** The weights of a minimum spanning tree, least first, by Prim's algorithm. */
export function primWeights(rows: Row[], distance: Distance): number[] {
  let left = rows.slice(1).map((row) => ({ row, weight: distance(rows[0], row) }));
  const weights: number[] = [];
  while (left.length > 0) {
    const next = left.reduce((a, b) => (b.weight < a.weight ? b : a));
    weights.push(next.weight);
    left = left.filter((other) => other !== next);
    for (const other of left) other.weight = Math.min(other.weight, distance(next.row, other.row));
  }
  return weights.sort((a, b) => a - b);
}
