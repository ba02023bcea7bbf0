import { computed, effect, type ReadonlySignal, type Signal, signal } from "@preact/signals-core";
import { greatest } from "d3";
import { html, nothing, type TemplateResult } from "lit-html";
import { chooseAlgorithm } from "../../../algorithms/choose.js";
import { algorithmNamed } from "../../../algorithms/index.js";
import type { Algorithm } from "../../../model/algorithm.js";
import { formatCount, formatNumber } from "../../../model/format.js";
import type { QualityCurve, Trial } from "../../../model/hierarchy.js";
import { pickValues } from "../../../model/parameters.js";
import type { Curve } from "../../../model/result.js";
import type { Outcome } from "../../../state/analysis.js";
import type { Asked } from "../../../state/follow.js";
import type { Store } from "../../../state/store.js";
import { CurveChart, type CurvePoint } from "../../../views/charts/curve.js";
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
  const kept = parameters.filter((other): boolean => other !== k && !k.excludes?.includes(other.name));
  return { algorithm: name, ...pickValues(kept, job.settings) };
}

function curveTable(points: CurvePoint[], xTitle: string, yTitle: string): TemplateResult {
  const row = ({ x, y }: CurvePoint): TemplateResult =>
    html`<tr><td>${formatNumber(x)}</td><td class="number">${Number.isNaN(y) ? "none" : formatNumber(y)}</td></tr>`;
  return html`<details class="as-table">
    <summary>The curve as a table</summary>
    <table>
      <thead><tr><th>${xTitle}</th><th class="number">${yTitle}</th></tr></thead>
      <tbody>${points.map(row)}</tbody>
    </table>
  </details>`;
}

function describeBest(best: CurvePoint | undefined, { isComplete, sampleSize }: QualityCurve): string {
  const sample = sampleSize ? `, on a sample of ${formatCount(sampleSize)} rows` : "";
  if (!isComplete) return "Scoring…";
  if (!best) return `These cuts only split off a few stray rows, so there is nothing to score${sample}.`;
  return `Highest at ${best.x} clusters (${best.y.toFixed(2)}${sample}). The silhouette favours round clusters that lie well apart.`;
}

/** The quality of each k, and whatever curves the algorithm has of its own. */
export class Curves {
  readonly #store: Store;
  readonly #isAskedFor: Signal<boolean> = signal(false);
  readonly #isWanted: ReadonlySignal<boolean>;
  readonly #quality: ReadonlySignal<Asked<QualityCurve>>;
  readonly #own: ReadonlySignal<Asked<Curve[]>>;
  readonly #qualityChart: CurveChart = new CurveChart();
  readonly #ownCharts: CurveChart[] = [];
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
    this.#own = store.follow("curves", (): [] => []);
    this.#stop = effect((): void => {
      if (this.#quality.value.answer?.isComplete === false) turn.value = turn.peek() + 1;
    });
  }

  view(outcome: Outcome): TemplateResult {
    const { answer, previous } = this.#own.value;
    const algorithm = algorithmNamed(outcome.cut.settings.algorithm)!;
    const own = (answer ?? previous ?? []).map((curve, index): unknown =>
      this.#ownCurve(outcome, algorithm, curve, index),
    );
    return html`${outcome.cut.distinctRows < 3 ? nothing : this.#qualityCurve(outcome)}${own}`;
  }

  destroy(): void {
    this.#stop();
    for (const chart of [this.#qualityChart, ...this.#ownCharts]) chart.destroy();
  }

  #qualityCurve(outcome: Outcome): TemplateResult {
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

    const points = curve.points.map(({ k, score }): CurvePoint => ({ x: k, y: score }));
    const best = greatest(points.filter(({ y }): boolean => !Number.isNaN(y)), ({ y }): number => y);
    const [xTitle, yTitle] = ["Clusters", `Mean silhouette with ${title}`];
    const { k = outcome.cut.clusterCount } = latestSettings(store, outcome);
    const chart = this.#qualityChart.update({
      points,
      lastX: Math.min(mostK, outcome.cut.distinctRows - 1),
      xTitle,
      yTitle,
      best,
      current: isOnShow ? Number(k) : undefined,
      description: `${yTitle}, for each number of clusters. A table follows.`,
      isLive: isOnShow,
      onPick: (k): void => (isOnShow ? store.set({ k }) : store.setAlgorithm(algorithm, { k })),
    });
    return section(html`<div class=${asked.answer ? "" : "stale"}>${chart}</div>
      <p class="muted small">
        ${describeBest(best, curve)}${isOnShow ? "" : ` Picking a number switches to ${title}.`}
      </p>
      ${curveTable(points, xTitle, "Mean silhouette")}`);
  }

  #ownCurve(outcome: Outcome, algorithm: Algorithm, curve: Curve, index: number): unknown {
    const parameter = algorithm.parameters.find(({ name }): boolean => name === curve.parameter);
    if (!parameter || curve.x.length < 2) return nothing;
    const points = Array.from(curve.x, (x, i): CurvePoint => ({ x, y: curve.y[i]! }));
    points.sort((a, b): number => a.x - b.x);
    const current = latestSettings(this.#store, outcome)[parameter.name];
    this.#ownCharts[index] ??= new CurveChart();
    const chart = this.#ownCharts[index].update({
      points,
      xTitle: parameter.label,
      yTitle: curve.title,
      current: typeof current === "number" ? current : undefined,
      description: `${curve.title}, by ${parameter.label}. A table follows.`,
      isLive: false,
      onPick: (value): void => this.#store.set({ [parameter.name]: value }),
    });
    return html`<section class=${this.#own.value.answer ? "field" : "field stale"}>
      ${index === 0 ? html`<h3>${algorithm.title}: ${parameter.label}</h3>` : nothing}
      ${chart}${curveTable(points, parameter.label, curve.title)}
    </section>`;
  }
}
