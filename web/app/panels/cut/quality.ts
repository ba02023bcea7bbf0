import { effect, type ReadonlySignal, type Signal, signal } from "@preact/signals-core";
import { greatest } from "d3";
import { html, nothing, type TemplateResult } from "lit-html";
import { chooseAlgorithm } from "../../../algorithms/choose.js";
import { algorithmNamed } from "../../../algorithms/index.js";
import { formatCount, plural } from "../../../model/format.js";
import type { QualityCurve, Scored, Trial } from "../../../model/hierarchy.js";
import { pickValues } from "../../../model/parameters.js";
import { waiting } from "../../../stage/waiting.js";
import { type Outcome, pointsKey } from "../../../state/analysis.js";
import type { Asked } from "../../../state/follow.js";
import type { Store } from "../../../state/store.js";
import { QualityChart } from "../../../views/charts/quality.js";
import { latestSettings } from "./level.js";

const mostK = 25;
/** Past these the scores wait to be asked for. The rows are for another algorithm's own fit. */
const mostUnasked = { rows: 20_000, seconds: 8 } as const;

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

function describeBest(best: Scored | undefined, { sampleSize }: QualityCurve): string {
  const sample = sampleSize ? `, on a sample of ${formatCount(sampleSize)} rows` : "";
  if (!best) return `These cuts only split off stray rows, so there is nothing to score${sample}.`;
  const last = best.k === mostK ? ", the most that were tried" : "";
  return `Highest at ${best.k} clusters${last} (${best.score.toFixed(2)}${sample}). The silhouette favours round clusters that lie well apart.`;
}

/** Equal for results that have the same curve. */
function curveKey(outcome: Outcome): string {
  return pointsKey(outcome.job) + JSON.stringify(trialFor(outcome));
}

/** The quality of the clusters for each k. */
export class Quality {
  readonly #store: Store;
  /** The curve that the user asked for, whatever it costs. */
  readonly #askedFor: Signal<string | undefined> = signal();
  readonly #quality: ReadonlySignal<Asked<QualityCurve>>;
  readonly #chart: QualityChart = new QualityChart();
  readonly #stop: () => void;

  constructor(store: Store) {
    const turn = signal(0);
    const question = (): [Trial, number, number] | undefined => {
      const outcome = store.outcome.value!;
      return this.#mayStart(outcome) ? [trialFor(outcome), mostK, turn.value] : undefined;
    };
    this.#store = store;
    this.#quality = store.follow("qualityCurve", question, "points");
    this.#stop = effect((): void => {
      const { answer } = this.#quality.value;
      if (answer && !answer.isComplete && this.#mayGoOn(answer)) turn.value = turn.peek() + 1;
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
    const offer = (text: string, action: string): TemplateResult => {
      const ask = (): void => {
        this.#askedFor.value = curveKey(outcome);
      };
      return html`<div class="spread"><p class="muted small">${text}</p><button class="chip" @click=${ask}>${action}</button></div>`;
    };
    if (!this.#mayStart(outcome)) {
      return section(offer(`This clusters the table again, with ${title}.`, "Score each k"));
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
    const switching = isOnShow ? "" : ` Picking a number switches to ${title}.`;
    const verdict = curve.isComplete ? describeBest(best, curve) + switching : "Scoring…";
    const wait = `The rest would take about ${plural(Math.round(curve.secondsLeft), "second")}.`;
    return section(html`<div class=${curve.isComplete && !asked.answer ? "stale" : ""}>${chart}</div>
      ${this.#mayGoOn(curve) ? html`<p class="muted small">${verdict}</p>` : offer(wait, "Score the rest")}
      ${scoreTable(points)}`);
  }

  #mayStart(outcome: Outcome): boolean {
    const { distinctRows, settings } = outcome.cut;
    const isCheap =
      trialFor(outcome).algorithm === settings.algorithm || distinctRows <= mostUnasked.rows;
    return distinctRows >= 3 && (isCheap || this.#askedFor.value === curveKey(outcome));
  }

  #mayGoOn({ secondsLeft }: QualityCurve): boolean {
    return (
      secondsLeft <= mostUnasked.seconds ||
      this.#askedFor.value === curveKey(this.#store.outcome.value!)
    );
  }
}
