// Seeded data of many shapes, for benchmarks and tests.
import { randomLcg, randomNormal } from "d3";

export interface Sample {
  values: Float64Array;
  dimensions: number;
}

interface Dice {
  uniform(): number;
  normal(): number;
}

/** Given the dice and the size, returns the function that fills each row. */
type Shape = (
  dice: Dice,
  rows: number,
  dimensions: number,
) => (row: Float64Array, i: number) => void;

function fill(row: Float64Array, value: (column: number) => number): void {
  for (let column = 0; column < row.length; column++) row[column] = value(column);
}

/** Gaussians with centres uniform in [-10, 10], and the given deviation by centre and column. */
function mixture(count: number, deviation: (centre: number, column: number) => number): Shape {
  return ({ uniform, normal }, _rows, dimensions): ReturnType<Shape> => {
    const centres = Float64Array.from(
      { length: count * dimensions },
      (): number => uniform() * 20 - 10,
    );
    return (row): void => {
      const centre = Math.floor(uniform() * count);
      fill(row, (j): number => centres[centre * dimensions + j]! + normal() * deviation(centre, j));
    };
  };
}

export const shapes = {
  blobs: mixture(20, (): number => 1),
  uniform:
    ({ uniform }): ReturnType<Shape> =>
    (row): void =>
      fill(row, uniform),
  grid: (_dice, rows, dimensions): ReturnType<Shape> => {
    const side = Math.max(2, Math.ceil(rows ** (1 / dimensions)));
    return (row, i): void => fill(row, (j): number => Math.floor(i / side ** j) % side);
  },
  duplicates: (dice, rows, dimensions): ReturnType<Shape> =>
    mixture(Math.ceil(rows / 100), (): number => 0)(dice, rows, dimensions),
  line:
    ({ uniform }): ReturnType<Shape> =>
    (row): void => {
      const along = uniform();
      fill(row, (j): number => along * (j + 1));
    },
  "heavy tails":
    ({ normal }): ReturnType<Shape> =>
    (row): void => {
      const reach = 1 / Math.abs(normal());
      fill(row, (): number => normal() * reach);
    },
  "mixed densities": mixture(20, (centre): number => 10 ** (-centre / 3)),
  sorted:
    ({ uniform }, rows): ReturnType<Shape> =>
    (row, i): void =>
      fill(row, (j): number => (j === 0 ? (i + uniform()) / rows : uniform())),
  // A coded column that was never scaled.
  "parallel layers":
    ({ uniform, normal }): ReturnType<Shape> =>
    (row): void =>
      fill(row, (j): number => (j === 0 ? Math.floor(uniform() * 5) * 1000 : normal())),
  // Unit vectors whose variance falls as 1 / rank, turned so that no column stands out.
  embeddings: (dice, rows, dimensions): ReturnType<Shape> => {
    const topic = mixture(50, (): number => 8)(dice, rows, dimensions);
    const mirrors = Array.from({ length: 8 }, (): Float64Array => {
      const mirror = Float64Array.from({ length: dimensions }, dice.normal);
      const length = Math.hypot(...mirror);
      return mirror.map((x): number => x / length);
    });
    return (row, i): void => {
      topic(row, i);
      fill(row, (j): number => row[j]! / Math.sqrt(j + 1));
      for (const mirror of mirrors) {
        const along = row.reduce((sum, x, j): number => sum + x * mirror[j]!, 0);
        fill(row, (j): number => row[j]! - 2 * along * mirror[j]!);
      }
      const length = Math.hypot(...row);
      fill(row, (j): number => row[j]! / length);
    };
  },
} satisfies Record<string, Shape>;

export type ShapeName = keyof typeof shapes;

export function generate(
  shape: ShapeName,
  rows: number,
  dimensions: number,
  seed: number = 1,
): Sample {
  const uniform = randomLcg(seed);
  const fillRow = shapes[shape](
    { uniform, normal: randomNormal.source(uniform)() },
    rows,
    dimensions,
  );
  const values = new Float64Array(rows * dimensions);
  for (let i = 0; i < rows; i++) fillRow(values.subarray(i * dimensions, (i + 1) * dimensions), i);
  return { values, dimensions };
}

/** Columns x1, x2, ... with six decimals. */
export function toCsv({ values, dimensions }: Sample): string {
  const lines = [Array.from({ length: dimensions }, (_, j): string => `x${j + 1}`).join(",")];
  for (let start = 0; start < values.length; start += dimensions) {
    const row = values.subarray(start, start + dimensions);
    lines.push(Array.from(row, (x): string => x.toFixed(6)).join(","));
  }
  return `${lines.join("\n")}\n`;
}
