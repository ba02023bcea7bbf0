import { type ReadonlySignal, type Signal, signal } from "@preact/signals-core";
import { html, type TemplateResult } from "lit-html";
import { formatCount, formatNumber, plural } from "../../../model/format.js";
import type { Dendrogram } from "../../../model/hierarchy.js";
import { waiting } from "../../../stage/waiting.js";
import type { Outcome } from "../../../state/analysis.js";
import type { Asked } from "../../../state/follow.js";
import type { Store } from "../../../state/store.js";
import { lengthAbove } from "../../../views/charts/cut-level.js";
import { DendrogramChart } from "../../../views/charts/dendrogram.js";
import { EdgeLengthChart } from "../../../views/charts/edge-lengths.js";
import { changesByHand, describeSides, splitsOf, splitTable } from "./edges.js";
import { currentLevel, cutAt, describeLevel, lengthTitle } from "./level.js";

const mostTips = 56;
/** Where the longest edge is this many times the median one, a plain scale flattens the rest. */
const steepRatio = 25;

function describeDendrogram({ branches }: Dendrogram): string {
  const first = splitsOf(branches)
    .slice(0, 3)
    .map(
      (split): string => `at ${formatNumber(split.height)} into ${describeSides(branches, split)}`,
    );
  return `Dendrogram. The tree splits ${first.join("; then ")}. A table of the splits follows.`;
}

function describeLengths(lengths: Float64Array): string {
  const longest = [...lengths.subarray(-5)].reverse().map(formatNumber).join(", ");
  const middle = formatNumber(lengths[lengths.length >> 1]!);
  return `The lengths of ${plural(lengths.length, "edge")}. The longest: ${longest}. The median: ${middle}.`;
}

/** The dendrogram and the edge lengths, which share one line. */
export class Heights {
  readonly #store: Store;
  readonly #dendrogram: ReadonlySignal<Asked<Dendrogram>>;
  readonly #branchChart: DendrogramChart = new DendrogramChart();
  readonly #lengthChart: EdgeLengthChart = new EdgeLengthChart();
  readonly #isLog: Signal<boolean | undefined> = signal();

  constructor(store: Store) {
    this.#store = store;
    this.#dendrogram = store.follow("dendrogram", (): [number] => [mostTips], "tree");
  }

  view(outcome: Outcome): TemplateResult {
    const store = this.#store;
    const { cut, tree, slots } = outcome;
    const asked = this.#dendrogram.value;
    const branches = asked.answer?.branches ?? [];
    const level = currentLevel(store, outcome);
    const shared = {
      lengths: tree.weight,
      isCut: cut.cut,
      axisTitle: lengthTitle(cut.settings),
      isLog: this.#isLog.value ?? tree.weight.at(-1)! > steepRatio * lengthAbove(tree.weight, 0.5),
      level,
      onCut: (height: number): void => cutAt(store, outcome, height),
    };
    if (asked.answer) {
      this.#branchChart.update({
        ...shared,
        branches,
        labels: cut.labels,
        slots,
        description: describeDendrogram(asked.answer),
        nameOf: (label): string => store.nameOf(label),
        onEdgeClick: (edge): void => store.editEdge(edge),
        onClusterClick: (label): void => store.selectCluster(label),
      });
    }
    const condensed = asked.answer?.isCondensed
      ? `The ${formatCount(mostTips - 1)} longest or most even of ${formatCount(cut.distinctRows - 1)} splits. `
      : "";
    const toggleLog = (): void => {
      this.#isLog.value = !shared.isLog;
    };
    // The chart stays in place while another tree's is fetched, so that its line keeps the focus.
    return html`
      <p class="lead">${describeLevel(level, outcome)}</p>
      <section class="field">
        <div class="spread">
          <h3>Dendrogram</h3>
          <label class="check small">
            <input type="checkbox" .checked=${shared.isLog} @change=${toggleLog} />Log scale
          </label>
        </div>
        <div class=${asked.answer ? "" : "outdated"}>${this.#branchChart.element}</div>
        ${waiting(asked)}
        <p class="muted small">
          ${condensed}A ring marks a cut edge. Click a join, here or in the plot, to cut or restore it.
        </p>
        ${splitTable(store, outcome, branches)}
      </section>
      <section class="field">
        <h3>Edge lengths</h3>
        ${this.#lengthChart.update({ ...shared, description: describeLengths(tree.weight) })}
        <p class="muted small">A tall step is a clear gap, and a good place to cut.</p>
      </section>
      ${changesByHand(store)}
    `;
  }

  destroy(): void {
    this.#branchChart.destroy();
    this.#lengthChart.destroy();
  }
}
