// Which settings each algorithm is compared with.
import { computed, type ReadonlySignal } from "@preact/signals-core";
import { algorithmNamed, algorithms } from "../../../algorithms/index.js";
import type { Algorithm } from "../../../model/algorithm.js";
import type { Variant } from "../../../model/scores.js";
import type { Outcome } from "../../../state/analysis.js";
import { mergeSettings, switchAlgorithm } from "../../../state/settings.js";

/** One variant for each algorithm, in their order. */
export type Roster = readonly Required<Variant>[];

/** Scores compare only under one distance, so whatever would change it with the algorithm is held. */
function variantOf(algorithm: Algorithm, { job, cut }: Outcome, isLevel: boolean): Roster[number] {
  const shown = algorithmNamed(cut.settings.algorithm)!;
  if (algorithm === shown) return { settings: job.settings, edits: job.edits };
  const { metric, columns, scale } = cut.settings;
  const usualMetric = ({ defaultMetrics }: Algorithm): unknown => defaultMetrics?.[cut.dataKind];
  const takesK = algorithm.parameters.some(({ name }): boolean => name === "k");
  const settings = mergeSettings(switchAlgorithm(job.settings, algorithm.name), {
    ...(usualMetric(algorithm) !== usualMetric(shown) && { metric, columns }),
    ...(job.settings.threshold !== undefined && { scale }),
    ...(isLevel && takesK && cut.clusterCount > 0 && { k: cut.clusterCount }),
  });
  return { settings, edits: [] };
}

export function isInUse({ settings, edits }: Variant, { job }: Outcome): boolean {
  return settings === job.settings && edits === job.edits;
}

/**
 * Follows the result on show, but stands still when one of its own variants is picked. While
 * `isLevel`, those that take a number of clusters are given that of the result on show.
 */
export function followRoster(
  outcome: ReadonlySignal<Outcome | undefined>,
  isLevel: ReadonlySignal<boolean>,
): ReadonlySignal<Roster> {
  let held = { roster: [] as Roster, isLevel: false, source: {} };
  return computed((): Roster => {
    const shown = outcome.value;
    if (!shown) return [];
    const isHeld =
      held.isLevel === isLevel.value &&
      held.source === shown.job.source &&
      held.roster.some((variant): boolean => isInUse(variant, shown));
    if (isHeld) return held.roster;
    const roster = algorithms.map((algorithm) => variantOf(algorithm, shown, isLevel.value));
    held = { roster, isLevel: isLevel.value, source: shown.job.source };
    return roster;
  });
}
