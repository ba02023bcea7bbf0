// How the line in the charts stands to the settings.

import { algorithmNamed } from "../../../algorithms/index.js";
import { mst } from "../../../algorithms/mst.js";
import { formatNumber, plural } from "../../../model/format.js";
import type { Settings } from "../../../model/options.js";
import { lengthUnit } from "../../../stage/sentences.js";
import type { Outcome } from "../../../state/analysis.js";
import type { Store } from "../../../state/store.js";
import { levelAt, levelOf } from "../../../views/charts/cut-level.js";
import type { HeightProperties } from "../../../views/charts/height-chart.js";

/** The settings on show, but with what the user has chosen since: a line must not lag the hand. */
export function latestSettings(store: Store, { cut }: Outcome): Settings {
  const chosen = store.chosen.value?.settings ?? {};
  const isSameAlgorithm = (chosen.algorithm ?? cut.settings.algorithm) === cut.settings.algorithm;
  return isSameAlgorithm ? { ...cut.settings, ...chosen } : cut.settings;
}

function isCutByHeight(store: Store): boolean {
  return store.chosen.value?.settings.threshold !== undefined;
}

export function currentLevel(store: Store, outcome: Outcome): HeightProperties["level"] {
  const { algorithm, k, threshold } = latestSettings(store, outcome);
  if (algorithm !== mst.name) return undefined;
  const lengths = outcome.tree.weight;
  if (k !== undefined && !isCutByHeight(store)) return levelOf(lengths, Number(k));
  return { ...levelAt(lengths, Number(threshold)), height: Number(threshold) };
}

/** Sets k unless the user works by threshold, since a threshold would turn scaling off. */
export function cutAt(store: Store, { cut, tree }: Outcome, height: number): void {
  const k = Math.min(levelAt(tree.weight, height).clusters, cut.distinctRows);
  if (cut.settings.algorithm === mst.name) {
    store.set(isCutByHeight(store) ? { threshold: height } : { k });
    return;
  }
  const metric = algorithmNamed(cut.settings.algorithm)?.defaultMetrics?.[cut.dataKind];
  store.setAlgorithm(mst.name, metric ? { k, metric: cut.settings.metric } : { k });
}

export function describeLevel(level: HeightProperties["level"], { cut }: Outcome): string {
  if (!level) {
    const { title } = algorithmNamed(cut.settings.algorithm)!;
    return `${title} does not cut at one height. Dragging a line down switches to ${mst.title}, which does.`;
  }
  const { clusters, low, high, height } = level;
  if (clusters === 1) return "No edge is cut. Drag a line down to split the tree.";
  const unit = cut.settings.metric === "haversine" ? " km" : "";
  const edges = plural(clusters - 1, "edge is", "edges are");
  if (height !== undefined)
    return `${edges} longer than ${height}${unit}, and cut. Drag a line to change that.`;
  const kept = `The longest that is kept is ${low === high ? "as long" : formatNumber(low) + unit}`;
  return `${edges} cut, ${formatNumber(high)}${unit} long${clusters > 2 ? " or more" : ""}. ${kept}. Drag a line to change that.`;
}

export function lengthTitle({ metric, scale, minSamples }: Settings): string {
  const units = [
    lengthUnit(metric),
    scale !== "none" && "scaled columns",
    Number(minSamples) > 1 && "mutual reachability",
  ].filter(Boolean);
  return units.length > 0 ? `Edge length (${units.join(", ")})` : "Edge length";
}
