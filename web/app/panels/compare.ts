// Every algorithm on the same rows and under the same distance, side by side.

import { computed, effect, type ReadonlySignal, type Signal, signal } from "@preact/signals-core";
import { html, nothing, type TemplateResult } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { algorithms } from "../../algorithms/index.js";
import type { Algorithm } from "../../model/algorithm.js";
import type { Picture } from "../../model/picture.js";
import type { Candidate } from "../../model/scores.js";
import type { Stage } from "../../stage/stage.js";
import { waiting } from "../../stage/waiting.js";
import type { Asked } from "../../state/follow.js";
import type { Store } from "../../state/store.js";
import { div, keepDrawn } from "../../views/dom.js";
import { menu } from "../../views/menu.js";
import { Plot } from "../../views/plot/plot.js";
import { agreementTable } from "./compare/agreements.js";
import { card, describeClusters, formatScore, type Measure } from "./compare/card.js";
import { followRoster, isInUse, type Roster } from "./compare/roster.js";
import "./compare/compare.css";

interface Entry {
  algorithm: Algorithm;
  asked: ReadonlySignal<Asked<Candidate>>;
  thumbnail: HTMLElement;
}

function drawThumbnail(entry: Entry, picture: ReadonlySignal<Asked<Picture>>): () => void {
  const plot = new Plot(entry.thumbnail, { thumbnail: true });
  const stop = effect((): void => {
    const { previous } = entry.asked.value;
    plot.update({
      picture: previous && picture.value.previous,
      clusters: previous?.clusters,
      slots: previous?.slots,
      description: previous && `${entry.algorithm.title}: ${describeClusters(previous)}`,
    });
  });
  return (): void => {
    stop();
    plot.destroy();
  };
}

function measuresOf(candidates: Candidate[], column: string | undefined): Measure[] {
  const measures: Measure[] = [
    { name: "Silhouette", of: ({ quality }): number | null => quality.silhouette },
    { name: "DBCV", of: ({ quality }): number | null => quality.dbcv },
  ];
  if (column !== undefined) {
    measures.push({ name: `Match to ${column}`, of: ({ agreement }) => agreement?.adjustedRand });
  }
  return measures.map((measure): Measure => {
    const best = Math.max(...candidates.map((each): number => measure.of(each) ?? -Infinity));
    return { ...measure, best: formatScore(best) };
  });
}

function columnPicker(store: Store, column: Signal<string | undefined>): unknown {
  const columns = store.outcome.value?.outline.columns ?? [];
  const offered = columns.filter(({ role }): boolean => role !== "constant");
  const names = offered.map(({ name }): string => name);
  const choose = (name: string): void => {
    column.value = name || undefined;
  };
  if (names.length === 0) return nothing;
  return html`<label class="row">Match to ${menu("Match to", [["", "no column"], ...names], column.value ?? "", choose)}</label>`;
}

function levelSwitch(isLevel: Signal<boolean>): TemplateResult {
  const toggle = (): void => {
    isLevel.value = !isLevel.value;
  };
  return html`<label class="check">
    <input type="checkbox" .checked=${live(isLevel.value)} @change=${toggle} />
    Ask for as many clusters as now
  </label>`;
}

function explanation(store: Store, candidates: Candidate[]): TemplateResult {
  const isSampled = candidates.some(({ quality }): boolean => quality.notices.length > 0);
  return html`<p class="muted small">
    All use the ${store.outcome.value?.cut.settings.metric} distance. Scores run from −1 to 1, and
    the highest is in bold. The silhouette favours round clusters and passes over rows in none; DBCV
    favours dense ones of any shape and counts those rows against them.
    ${isSampled ? "Both are estimated from samples of the rows." : nothing} Match, and agreement (on a
    card, with the one in use), are the adjusted Rand index: 1 for the same groups, about 0 for unrelated ones.
  </p>`;
}

export function mount(host: HTMLElement, store: Store, { picture }: Stage): () => void {
  const isLevel = signal(false);
  const wanted = signal<string | undefined>();
  // The choice outlives the file that it was made for.
  const column = computed(
    (): string | undefined =>
      store.outcome.value?.outline.columns.find(({ name }) => name === wanted.value)?.name,
  );
  const roster = followRoster(store.outcome, isLevel);
  const entries = algorithms.map(
    (algorithm, at): Entry => ({
      algorithm,
      thumbnail: div("thumbnail"),
      asked: store.follow(
        "candidate",
        () => {
          const { cut, slots } = store.outcome.value!;
          return [roster.value[at]!, cut.labels, slots, column.value];
        },
        "points",
      ),
    }),
  );
  const answered = computed((): Entry[] => entries.filter(({ asked }) => asked.value.answer));
  const agreements = store.follow(
    "agreements",
    (): Int32Array[] | undefined =>
      entries.every(({ asked }) => asked.value.answer ?? asked.value.error)
        ? answered.value.map(({ asked }): Int32Array => asked.value.answer!.clusters.labels)
        : undefined,
    "points",
  );

  function pick(variant: Roster[number]): void {
    const { job } = store.outcome.peek()!;
    const chosen = store.chosen.peek()!;
    if (chosen.source === job.source && !isInUse(variant, store.outcome.peek()!)) {
      store.change(variant);
    }
  }

  function panel(): TemplateResult {
    const outcome = store.outcome.value;
    if (!outcome) return html`<p class="muted">There are no clusters to compare yet.</p>`;
    const candidates = entries.flatMap(({ asked }): Candidate[] =>
      asked.value.previous && !asked.value.error ? [asked.value.previous] : [],
    );
    const { answer } = agreements.value;
    const compared = answered.value.map(({ asked }): Candidate => asked.value.answer!);
    const inUse = entries[roster.value.findIndex((variant): boolean => isInUse(variant, outcome))];
    const withInUse = (candidate: Candidate): number | undefined =>
      answer?.[answered.value.indexOf(inUse!)]?.[compared.indexOf(candidate)];
    const measures = [
      ...measuresOf(candidates, column.value),
      { name: "Agreement", of: withInUse },
    ];
    const cards = entries.map((entry, at): TemplateResult => {
      const variant = roster.value[at]!;
      const onPick = (): void => pick(variant);
      const asked = entry.asked.value;
      return card({ ...entry, asked, measures, isInUse: isInUse(variant, outcome), onPick });
    });
    const titles = answered.value.map(({ algorithm }): string => algorithm.title);
    return html`<div class="stack compare">
      <div class="row terms">${columnPicker(store, wanted)}${levelSwitch(isLevel)}</div>
      <ul class="candidates">${cards}</ul>
      <h3>How far they agree</h3>
      ${answer ? agreementTable(titles, answer) : waiting(agreements.value)}
      ${explanation(store, candidates)}
    </div>`;
  }

  const stops = [
    keepDrawn(host, panel),
    ...entries.map((entry): (() => void) => drawThumbnail(entry, picture)),
  ];
  return (): void => {
    for (const stop of stops) stop();
  };
}
