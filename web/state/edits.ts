import type { EdgeEdit } from "../model/job.js";
import type { Settings } from "../model/options.js";
import type { Analysis, Outcome } from "./analysis.js";

const madeUnder: WeakMap<EdgeEdit, Settings> = new WeakMap();

/** The edits that cut `edge` of the tree on show, or restore it if it is cut. */
export function withEdgeFlipped(
  { edits, settings }: Analysis,
  { tree, cut }: Outcome,
  edge: number,
): EdgeEdit[] {
  const [source, target] = [tree.source[edge]!, tree.target[edge]!];
  const former = edits.find((edit): boolean => edit.source === source && edit.target === target);
  const others = edits.filter((edit): boolean => edit !== former);
  // Under other settings the algorithm may agree with the former edit, so dropping it is not enough.
  if (former && (madeUnder.get(former) ?? settings) === settings) return others;
  const edit: EdgeEdit = { source, target, cut: !cut.cut[edge] };
  madeUnder.set(edit, settings);
  return [...others, edit];
}
