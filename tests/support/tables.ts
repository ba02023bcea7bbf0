// Tables whose clusters are known by construction.
import { readFileSync } from "node:fs";
import { csvParse, randomLcg, randomNormal } from "d3";

/** Tight round groups on a grid. Row i is in group `i % groups`. */
export function blobsCsv(rows: number, groups: number): string {
  const normal = randomNormal.source(randomLcg(1))();
  const side = Math.ceil(Math.sqrt(groups));
  const lines = Array.from({ length: rows }, (_, row) => {
    const group = row % groups;
    const at = [group % side, Math.floor(group / side)];
    return at.map((place) => (30 * place + normal()).toFixed(4)).join();
  });
  return `x,y\n${lines.join("\n")}\n`;
}

export function zipcodes(): string {
  return readFileSync("node_modules/vega-datasets/data/zipcodes.csv", "utf8");
}

export function columnOf(csv: string, name = "cluster"): string[] {
  return csvParse(csv.replace(/^\ufeff/, "")).map((row) => row[name]!);
}

/** Equal for two lists of labels that make the same groups. */
export function partitionOf(labels: ArrayLike<unknown>): string {
  const numbers = new Map<unknown, number>();
  return Array.from(labels, (label) => {
    if (!numbers.has(label)) numbers.set(label, numbers.size);
    return numbers.get(label);
  }).join();
}

export function blobsPartition(rows: number, groups: number): string {
  return Array.from({ length: rows }, (_, row) => row % groups).join();
}

/** The connected groups of `count` rows. `eachPair` names the pairs that are near each other. */
export function components(
  count: number,
  eachPair: (join: (a: number, b: number) => void) => void,
): number[] {
  const parents = Array.from({ length: count }, (_, row) => row);
  const root = (start: number) => {
    let row = start;
    while (parents[row] !== row) row = parents[row] = parents[parents[row]!]!;
    return row;
  };
  eachPair((a, b) => {
    parents[root(a)] = root(b);
  });
  return parents.map((_, row) => root(row));
}
