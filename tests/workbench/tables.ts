/** A small seeded generator of numbers from 0 to 1. */
export function random(seed: number): () => number {
  let state = seed;
  return () => {
    state = (state * 48271 + 11) % 2147483647;
    return state / 2147483647;
  };
}

export interface Plant {
  x: number;
  y: number;
  soil: string;
  group: number;
}

/** Round groups of the given sizes along x, 20 apart. Most of group 0 grows on clay. */
export function plants(sizes: number[], seed = 7): Plant[] {
  const next = random(seed);
  const wobble = () => Number((next() + next() + next()).toFixed(4));
  return sizes.flatMap((size, group) =>
    Array.from({ length: size }, (_, i) => ({
      x: 20 * group + wobble(),
      y: wobble(),
      soil: group === 0 && i % 10 > 0 ? "clay" : ["sand", "loam"][i % 2]!,
      group,
    })),
  );
}

export function plantsCsv(rows: Plant[]): string {
  return `x,y,soil\n${rows.map(({ x, y, soil }) => `${x},${y},${soil}\n`).join("")}`;
}
