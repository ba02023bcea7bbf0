import type { Cut, Tree } from "../model/result.js";
import type { Field } from "./fields.js";

/** Fields whose rows are the tree's edges, shortest first. Their ends are row numbers from 1. */
export function edgeFields(
  tree: Tree,
  { labels, cut }: Cut,
  nameOf: ((row: number) => string) | undefined,
): Field[] {
  const ends = (suffix: string, type: Field["type"], of: Field["at"]): Field[] =>
    (["source", "target"] as const).map((end): Field => {
      const rows = tree[end];
      return { name: end + suffix, type, at: (edge: number) => of(rows[edge]!) };
    });
  return [
    ...ends("", "integer", (row: number): number => row + 1),
    { name: "weight", type: "number", at: (edge: number): number => tree.weight[edge]! },
    { name: "cut", type: "integer", at: (edge: number): number => cut[edge]! },
    ...ends("_cluster", "integer", (row: number): number => labels[row]!),
    ...(nameOf ? ends("_name", "text", nameOf) : []),
  ];
}
