import type { ClusterName, Outcome } from "./analysis.js";

export function namesByLabel(
  names: readonly ClusterName[],
  { slots }: Outcome,
): Map<number, string> {
  const byLabel = new Map<number, string>();
  for (const { slot, name } of names) byLabel.set(slots.indexOf(slot), name);
  byLabel.delete(-1);
  return byLabel;
}

export function withName(
  names: readonly ClusterName[],
  { slots, cut }: Outcome,
  label: number,
  name: string,
): ClusterName[] {
  const slot = slots[label]!;
  const others = names.filter((other): boolean => other.slot !== slot);
  if (name.trim() === "") return others;
  return [...others, { slot, row: cut.labels.indexOf(label), name: name.trim() }];
}

/** Moves each name's row into the cluster that now has the name, should it have been split off. */
export function reanchor(names: readonly ClusterName[], { slots, cut }: Outcome): ClusterName[] {
  return names.map((named): ClusterName => {
    const label = slots.indexOf(named.slot);
    const isInPlace = label < 0 || cut.labels[named.row] === label;
    return isInPlace ? named : { ...named, row: cut.labels.indexOf(label) };
  });
}
