import type { Cut, Tree } from "../model/result.js";
import type { Field, Value } from "./fields.js";

/** Fields whose rows are the tree's edges, shortest first. Their ends are row numbers from 1. */
export function edgeFields(
  tree: Tree,
  { labels, cut }: Cut,
  nameOf: ((row: number) => string) | undefined,
): Field[] {
  const { source, target } = tree;
  const ends = (suffix: string, type: Field["type"], of: Field["at"]): Field[] => [
    {
      name: `source${suffix}`,
      type,
      at: (edge): Value => of(Math.min(source[edge]!, target[edge]!)),
    },
    {
      name: `target${suffix}`,
      type,
      at: (edge): Value => of(Math.max(source[edge]!, target[edge]!)),
    },
  ];
  return [
    ...ends("", "integer", (row: number): number => row + 1),
    { name: "weight", type: "number", at: (edge: number): number => tree.weight[edge]! },
    { name: "cut", type: "integer", at: (edge: number): number => cut[edge]! },
    ...ends("_cluster", "integer", (row: number): number => labels[row]!),
    ...(nameOf ? ends("_name", "text", nameOf) : []),
  ];
}
