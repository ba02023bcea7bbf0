// The first screen's column: the algorithm, its main controls, and what there is to know of the result.
import { computed, type ReadonlySignal, signal } from "@preact/signals-core";
import { html, nothing, type TemplateResult } from "lit-html";
import type { Algorithm } from "../../model/algorithm.js";
import { formatNumber, plural } from "../../model/format.js";
import type { Alternative, Curve, Cut } from "../../model/result.js";
import {
  algorithmPicker,
  chosenAlgorithm,
  parameterControls,
  relevantCut,
} from "../../stage/controls.js";
import { describeBasis } from "../../stage/sentences.js";
import type { Store } from "../../state/store.js";
import { curveChart } from "../../views/curve-chart.js";
import { exportResult, isExporting, runExport } from "../export-result.js";
import { icon } from "./icons.js";
import type { Panels } from "./panels.js";

/** Past this many, notices are folded away. */
const mostNotices = 3;

function alternatives(store: Store, cut: Cut): unknown {
  if (cut.alternatives.length === 0) return nothing;
  const chip = ({ description, parameters }: Alternative): TemplateResult => html`<button
    class="chip"
    @click=${(): void => store.setAlgorithm(cut.settings.algorithm, parameters)}
  >${description}</button>`;
  return html`<div class="field">
    <h2>Other good answers</h2>
    <div class="row">${cut.alternatives.map(chip)}</div>
  </div>`;
}

function facts({ facts: labels = {} }: Algorithm, cut: Cut): unknown {
  const shown = Object.keys(labels).filter((name): boolean => Number.isFinite(cut.facts[name]));
  if (shown.length === 0) return nothing;
  const fact = (name: string): TemplateResult =>
    html`<dt>${labels[name]}</dt><dd class="number">${formatNumber(cut.facts[name]!)}</dd>`;
  return html`<dl class="facts small">${shown.map(fact)}</dl>`;
}

function notes(store: Store, cut: Cut, panels: Panels): TemplateResult {
  const items = cut.notices.map(({ message }): TemplateResult => html`<li>${message}</li>`);
  const shown = items.length > mostNotices ? mostNotices - 1 : items.length;
  const edits = store.chosen.value?.edits.length ?? 0;
  const openData = (): void => {
    panels.open.value = "Data";
  };
  return html`<div class="field notes small">
    <h2>About this result</h2>
    <ul>
      <li>
        ${describeBasis(cut)} <button class="link" @click=${openData}>Change columns</button>
      </li>
      ${
        edits > 0
          ? html`<li>
              ${plural(edits, "edge was", "edges were")} changed by hand.
              <button class="link" @click=${(): void => store.change({ edits: [] })}>Take back</button>
            </li>`
          : nothing
      }
      ${items.slice(0, shown)}
    </ul>
    <details ?hidden=${shown === items.length}>
      <summary>${items.length - shown} more notices</summary>
      <ul>${items.slice(shown)}</ul>
    </details>
  </div>`;
}

function downloadButton(store: Store): TemplateResult {
  const hasResult = relevantCut(store) && (store.isCurrent.value || store.busy.value);
  const download = (): unknown => runExport(store, (): Promise<void> => exportResult(store, "csv"));
  return html`<button class="primary take-away" aria-disabled=${isExporting.value || nothing} ?disabled=${!hasResult} @click=${download}>
    ${icon("download")} Download CSV
  </button>`;
}

export function controls(
  store: Store,
  drawn: ReadonlySignal<boolean>,
  panels: Panels,
): () => TemplateResult {
  const showsMore = signal(false);
  // The plot's own questions go first.
  const asked = store.follow("curves", (): [] | undefined => (drawn.value ? [] : undefined));
  let kept: { key: string; curves: Curve[] } | undefined;
  const curves = computed((): Curve[] => {
    const key = `${store.chosen.value?.source.id} ${relevantCut(store)?.settings.algorithm}`;
    const { answer } = asked.value;
    if (answer && store.isCurrent.value) kept = { key, curves: answer };
    return kept?.key === key ? kept.curves : [];
  });

  function chart(curve: Curve): unknown {
    const parameter = chosenAlgorithm(store)?.parameters.find(
      ({ name }): boolean => name === curve.parameter,
    );
    const value = relevantCut(store)?.settings[curve.parameter];
    return curveChart(curve, {
      xLabel: parameter?.label ?? curve.parameter,
      current: typeof value === "number" ? value : undefined,
      onPick: parameter && ((x: number): void => store.set({ [curve.parameter]: x })),
    });
  }

  return (): TemplateResult => {
    const [algorithm, cut] = [chosenAlgorithm(store), relevantCut(store)];
    const hasMore = algorithm?.parameters.some(({ main }): boolean => !main);
    const onToggle = ({ target }: Event): void => {
      showsMore.value = (target as HTMLDetailsElement).open;
    };
    return html`<div class="stack choices ${showsMore.value && hasMore ? "explained" : ""}">
        <div class="field">
          <h2>Algorithm</h2>
          ${algorithmPicker(store)}
          <p class="muted small">${algorithm?.whenToChoose}</p>
        </div>
        ${parameterControls(store, ({ main }): boolean => !!main)}
        <details ?hidden=${!hasMore} @toggle=${onToggle}>
          <summary>More settings</summary>
          <div class="stack">${parameterControls(store, ({ main }): boolean => !main)}</div>
        </details>
        ${
          cut && algorithm
            ? html`<div class="stack findings ${store.isSlow.value ? "stale" : ""}">
                ${alternatives(store, cut)}${notes(store, cut, panels)}${facts(algorithm, cut)}
                ${curves.value.map(chart)}
              </div>`
            : nothing
        }
      </div>
      ${downloadButton(store)}`;
  };
}
