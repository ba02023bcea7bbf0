import { computed, type ReadonlySignal, type Signal, signal } from "@preact/signals-core";
import { html, nothing, type TemplateResult } from "lit-html";
import { kebabCase, type Parameter } from "../model/parameters.js";
import { algorithmPicker, parameterControls } from "../stage/controls.js";
import { Stage } from "../stage/stage.js";
import { statusLine } from "../stage/status.js";
import { retryButton } from "../stage/waiting.js";
import type { Store } from "../state/store.js";
import { div, keepDrawn } from "../views/dom.js";
import type { Attributes } from "./attributes.js";

/** What a widget shows: a bar with its status and controls, above the stage. */
export class Frame {
  readonly drawn: ReadonlySignal<boolean> = computed(
    (): boolean => this.#stage.value?.drawn.value ?? false,
  );
  readonly #root: ShadowRoot;
  readonly #store: Store;
  readonly #host: HTMLElement = div("widget-stage");
  readonly #stage: Signal<Stage | undefined> = signal();
  readonly #controls: Signal<readonly string[]> = signal([]);
  readonly #stop: () => void;
  #stageKey = "";

  constructor(root: ShadowRoot, store: Store, isLoading: ReadonlySignal<boolean>) {
    this.#root = root;
    this.#store = store;
    const head = div("widget-head");
    const frame = div("widget", head, this.#host);
    frame.part.add("frame");
    root.replaceChildren(frame);
    this.#stop = keepDrawn(head, (): TemplateResult => {
      const loading = html`<p role="status" class="status" aria-busy="true">Loading…</p>`;
      const status = isLoading.value ? loading : statusLine(store, this.drawn);
      const failure = isLoading.value ? nothing : this.#failure();
      this.#host.hidden = failure !== nothing && !store.outcome.value;
      return html`<div class="widget-bar">${status}${this.#notes()}${this.#choices()}</div>${failure}`;
    });
  }

  show({ controls, autoplay }: Attributes): void {
    this.#controls.value = controls;
    const has = (name: string): boolean => controls.includes(name);
    const options = {
      toolbar: has("toolbar"),
      timeline: has("timeline"),
      legend: has("legend"),
      editable: false,
      autoplay,
      embedded: true,
    };
    if (JSON.stringify(options) === this.#stageKey) return;
    this.#stageKey = JSON.stringify(options);
    this.#stage.peek()?.destroy();
    this.#stage.value = new Stage(this.#host, this.#store, options);
  }

  destroy(): void {
    this.#stop();
    this.#stage.peek()?.destroy();
    this.#root.replaceChildren();
  }

  #failure(): unknown {
    const store = this.#store;
    const error = store.error.value;
    const again = store.canRetry.value ? retryButton(error, (): void => store.retry()) : nothing;
    if (error)
      return html`<div class="error row"><p role="alert">${error.message}</p>${again}</div>`;
    return again === nothing
      ? nothing
      : html`<p class="note row">The work was cancelled.${again}</p>`;
  }

  #choices(): TemplateResult | typeof nothing {
    const [store, controls] = [this.#store, this.#controls.value];
    if (!store.chosen.value) return nothing;
    const isShown = ({ name, main }: Parameter): boolean =>
      controls.includes(kebabCase(name)) || (!!main && controls.includes("parameters"));
    return html`${controls.includes("algorithm") ? algorithmPicker(store) : nothing}
    ${parameterControls(store, isShown)}`;
  }

  /** How the rows were placed, and what was left out, filled in or sampled. */
  #notes(): TemplateResult | typeof nothing {
    const notices = this.#store.outcome.value?.cut.notices ?? [];
    const { answer, previous } = this.#stage.value?.picture.value ?? {};
    const picture = answer ?? previous;
    const notes = notices.map(({ message }): string => message);
    if (picture && !picture.isPlain) notes.unshift(picture.sentence);
    if (notes.length === 0) return nothing;
    return html`<details class="widget-notes">
      <summary>Notes</summary>
      <div class="card stack small">${notes.map((note): TemplateResult => html`<p>${note}</p>`)}</div>
    </details>`;
  }
}
