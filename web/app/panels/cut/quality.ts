import { computed, effect, type ReadonlySignal, type Signal, signal } from "@preact/signals-core";
import { greatest } from "d3";
import { html, nothing, type TemplateResult } from "lit-html";
import { chooseAlgorithm } from "../../../algorithms/choose.js";
import { algorithmNamed } from "../../../algorithms/index.js";
import { formatCount } from "../../../model/format.js";
import type { QualityCurve, Scored, Trial } from "../../../model/hierarchy.js";
import { pickValues } from "../../../model/parameters.js";
import type { Outcome } from "../../../state/analysis.js";
import type { Asked } from "../../../state/follow.js";
import type { Store } from "../../../state/store.js";
import { QualityChart } from "../../../views/charts/quality.js";
import { waiting } from "../../waiting.js";
import { latestSettings } from "./level.js";

const mostK = 25;
/** Past these many rows the scores wait to be asked for. Another algorithm needs a fit of its own. */
const mostRowsUnasked = { sameAlgorithm: 200_000, otherAlgorithm: 10_000 } as const;

/** The algorithm on show with the user's other parameters; or, if it takes no k, one that does. */
function trialFor({ job, cut }: Outcome): Trial {
  const { name, parameters } = algorithmNamed(cut.settings.algorithm)!;
  const k = parameters.find((parameter): boolean => parameter.name === "k");
  if (!k) return { algorithm: chooseAlgorithm({ k: 2 }, cut.dataKind).name };
  const kept = parameters.filter(
    (other): boolean => other !== k && !k.excludes?.includes(other.name),
  );
  return { algorithm: name, ...pickValues(kept, job.settings) };
}

function scoreTable(points: readonly Scored[]): TemplateResult {
  const row = ({ k, score }: Scored): TemplateResult =>
    html`<tr><td>${k}</td><td class="number">${Number.isNaN(score) ? "none" : score.toFixed(3)}</td></tr>`;
  return html`<details class="as-table">
    <summary>The scores as a table</summary>
    <table>
      <thead><tr><th>Clusters</th><th class="number">Mean silhouette</th></tr></thead>
      <tbody>${points.map(row)}</tbody>
    </table>
  </details>`;
}

function describeBest(best: Scored | undefined, { isComplete, sampleSize }: QualityCurve): string {
  const sample = sampleSize ? `, on a sample of ${formatCount(sampleSize)} rows` : "";
  if (!isComplete) return "Scoring…";
  if (!best)
    return `These cuts only split off a few stray rows, so there is nothing to score${sample}.`;
  return `Highest at ${best.k} clusters (${best.score.toFixed(2)}${sample}). The silhouette favours round clusters that lie well apart.`;
}

/** The quality of the clusters for each k. */
export class Quality {
  readonly #store: Store;
  readonly #isAskedFor: Signal<boolean> = signal(false);
  readonly #isWanted: ReadonlySignal<boolean>;
  readonly #quality: ReadonlySignal<Asked<QualityCurve>>;
  readonly #chart: QualityChart = new QualityChart();
  readonly #stop: () => void;

  constructor(store: Store) {
    const turn = signal(0);
    this.#store = store;
    this.#isWanted = computed((): boolean => {
      const outcome = store.outcome.value;
      if (!outcome || outcome.cut.distinctRows < 3) return false;
      const isSame = trialFor(outcome).algorithm === outcome.cut.settings.algorithm;
      const most = mostRowsUnasked[isSame ? "sameAlgorithm" : "otherAlgorithm"];
      return this.#isAskedFor.value || outcome.cut.distinctRows <= most;
    });
    const question = (): [Trial, number, number] | undefined =>
      this.#isWanted.value ? [trialFor(store.outcome.value!), mostK, turn.value] : undefined;
    this.#quality = store.follow("qualityCurve", question, "points");
    this.#stop = effect((): void => {
      if (this.#quality.value.answer?.isComplete === false) turn.value = turn.peek() + 1;
    });
  }

  destroy(): void {
    this.#stop();
    this.#chart.destroy();
  }

  view(outcome: Outcome): TemplateResult | typeof nothing {
    if (outcome.cut.distinctRows < 3) return nothing;
    const store = this.#store;
    const { algorithm } = trialFor(outcome);
    const { title } = algorithmNamed(algorithm)!;
    const isOnShow = algorithm === outcome.cut.settings.algorithm;
    const section = (body: unknown): TemplateResult =>
      html`<section class="field"><h3>Quality for each k</h3>${body}</section>`;
    if (!this.#isWanted.value) {
      const ask = (): void => {
        this.#isAskedFor.value = true;
      };
      return section(html`<p class="muted small">This clusters the table ${mostK - 1} more times, with ${title}.</p>
        <div><button @click=${ask}>Score each k</button></div>`);
    }
    const asked = this.#quality.value;
    const curve = asked.answer ?? asked.previous;
    if (!curve || curve.algorithm !== algorithm || asked.error) return section(waiting(asked));

    const { points } = curve;
    const best = greatest(points, ({ score }): number => score);
    const { k = outcome.cut.clusterCount } = latestSettings(store, outcome);
    const chart = this.#chart.update({
      points,
      lastK: Math.min(mostK, outcome.cut.distinctRows - 1),
      title: `Mean silhouette with ${title}`,
      best,
      current: isOnShow ? Number(k) : undefined,
      onPick: (k): void => (isOnShow ? store.set({ k }) : store.setAlgorithm(algorithm, { k })),
    });
    return section(html`<div class=${asked.answer ? "" : "stale"}>${chart}</div>
      <p class="muted small">
        ${describeBest(best, curve)}${isOnShow ? "" : ` Picking a number switches to ${title}.`}
      </p>
      ${scoreTable(points)}`);
  }
}
