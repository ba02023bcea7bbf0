// Seeded categorical tables and baskets with planted groups, for benchmarks and tests.
import { randomLcg, range } from "d3";

export interface SurveyShape {
  rows: number;
  columns: number;
  /** Possible answers in each column. */
  answers: number;
  groups: number;
  /** The chance that a cell holds its group's own answer; otherwise it is drawn evenly. */
  loyalty: number;
  /** The share of cells left blank. */
  blanks?: number;
  /** The share of rows that belong to no group and give mostly unusual answers. */
  strays?: number;
  /** Group i is drawn in proportion to i to the power of minus this. */
  skew?: number;
  seed?: number;
}

export interface Planted {
  csv: string;
  /** Each row's group, from 1; 0 for a stray. */
  groups: Int32Array;
}

function drawing(weights: number[], uniform: () => number): () => number {
  const total = weights.reduce((sum, weight): number => sum + weight, 0);
  return (): number => {
    let left = uniform() * total;
    const drawn = weights.findIndex((weight): boolean => {
      left -= weight;
      return left < 0;
    });
    return Math.max(drawn, 0);
  };
}

export function survey(shape: SurveyShape): Planted {
  const { rows, columns, answers, loyalty, blanks = 0, strays = 0, skew = 0 } = shape;
  const uniform = randomLcg(shape.seed ?? 1);
  const below = (limit: number): number => Math.floor(uniform() * limit);
  const typical = range(shape.groups).map((): number[] =>
    range(columns).map((): number => below(answers)),
  );
  const drawGroup = drawing(
    typical.map((_, i): number => (i + 1) ** -skew),
    uniform,
  );
  const groups = new Int32Array(rows);
  const lines = [
    range(columns)
      .map((column): string => `q${column + 1}`)
      .join(),
  ];
  for (let row = 0; row < rows; row++) {
    const group = drawGroup();
    const isStray = uniform() < strays;
    groups[row] = isStray ? 0 : group + 1;
    const cell = (own: number): string => {
      if (blanks > 0 && uniform() < blanks) return "";
      return `a${isStray ? below(3 * answers) : uniform() < loyalty ? own : below(answers)}`;
    };
    lines.push(typical[group]!.map(cell).join());
  }
  return { csv: `${lines.join("\n")}\n`, groups };
}

/** Each group of shoppers takes four fifths of its items from an aisle of its own. */
export function baskets(rows: number, aisles: number, itemsInAisle: number, seed: number): Planted {
  const uniform = randomLcg(seed);
  const below = (limit: number): number => Math.floor(uniform() * limit);
  const drawItem = drawing(
    range(itemsInAisle).map((i): number => (i + 1) ** -0.7),
    uniform,
  );
  const groups = Int32Array.from({ length: rows }, (): number => 1 + below(aisles));
  const lines = Array.from(groups, (own): string => {
    const item = (): string => `item ${uniform() < 0.8 ? own : 1 + below(aisles)}-${drawItem()}`;
    return [...new Set(range(3 + below(9)).map(item))].join();
  });
  return { csv: `${lines.join("\n")}\n`, groups };
}
