// Everything that can be taken away.
import { effect, type Signal, signal } from "@preact/signals-core";
import { html, nothing, render, type TemplateResult } from "lit-html";
import { type ExportFormat, type ExportOptions, exportFormats } from "../../model/exports.js";
import type { Control, Progress } from "../../model/progress.js";
import type { Outcome } from "../../state/analysis.js";
import type { Store } from "../../state/store.js";
import { type IconName, icon } from "../../views/icons.js";
import { baseName, download } from "../download.js";
import { exportChoices, exportResult } from "../export-result.js";
import { waiting } from "../waiting.js";
import { Extras } from "./export/extras.js";
import { repeatSection } from "./export/repeat.js";
import "./export/export.css";

interface Offer {
  label: string;
  help: string;
  icon?: IconName;
  isOff?: boolean;
  take(control: Control): Promise<void>;
}

interface Work {
  label: string;
  controller: AbortController;
  progress?: Progress;
}

/** What was typed is still there when the panel is opened again. */
const kept: WeakMap<Store, Extras> = new WeakMap();

function hasLocations({ outline, cut }: Outcome): boolean {
  const has = (wanted: string): boolean => outline.columns.some(({ role }) => role === wanted);
  return cut.settings.metric === "haversine" || (has("latitude") && has("longitude"));
}

class ExportPanel {
  readonly #store: Store;
  readonly #extras: Extras;
  readonly #work: Signal<Work | undefined> = signal();

  constructor(store: Store, extras: Extras) {
    this.#store = store;
    this.#extras = extras;
  }

  template(): TemplateResult {
    const outcome = this.#store.outcome.value;
    if (!outcome) return html`<p class="muted">There is nothing to export yet.</p>`;
    const extras = this.#extras;
    const isFaulty = !!extras.fault(outcome);
    const files = (...formats: (ExportFormat | false)[]): TemplateResult =>
      this.#list(formats.flatMap((format) => (format ? [this.#file(format, isFaulty)] : [])));
    const isTable = outcome.job.source.data instanceof Blob;
    return html`<div class="stack export">
      <h3>Rows and clusters</h3>
      ${files("csv", isTable && "xlsx", hasLocations(outcome) && "geojson", "summary")}
      ${extras.rowControls(outcome)}
      <h3>Tree</h3>
      ${files("edges", "graphml", "newick")} ${extras.treeControls(outcome)}
      <h3>Figure</h3>
      ${this.#list([
        this.#figure("svg", "The plot and its legend, for editing and print."),
        this.#figure("png", "The same as an image, for slides."),
      ])}
      <h3>Do it again</h3>
      ${this.#list(this.#keepsakes())}
      ${repeatSection(outcome, isFaulty ? undefined : extras.options(outcome).cuts)}
    </div>`;
  }

  #file(format: ExportFormat, isOff: boolean): Offer {
    const { label, help } = exportFormats.find(({ name }): boolean => name === format)!;
    const take = (control: Control): Promise<void> => exportResult(this.#store, format, control);
    return { label, help, isOff, take };
  }

  #figure(type: "svg" | "png", help: string): Offer {
    const take = async (): Promise<void> => {
      const { figure } = await import("../../stage/figure.js");
      const name = baseName(this.#store.outcome.peek()!.job.source);
      download(await figure(this.#store, type), `${name}-figure.${type}`);
    };
    return { label: `Figure (${type.toUpperCase()})`, help, take };
  }

  #keepsakes(): Offer[] {
    const store = this.#store;
    return [
      {
        label: "Whole analysis",
        help: "Data, settings, cuts and names, to open again.",
        take: async (): Promise<void> => (await import("../saved/saving.js")).save(store),
      },
      {
        label: "Link",
        help: "The settings, and none of your rows.",
        icon: "link",
        take: async (): Promise<void> => (await import("../saved/link-dialog.js")).showLink(store),
      },
    ];
  }

  async #take({ label, take }: Offer): Promise<void> {
    if (this.#work.peek()) return;
    const controller = new AbortController();
    const onProgress = (progress: Progress): void => {
      this.#work.value = { label, controller, progress };
    };
    this.#work.value = { label, controller };
    await this.#store.attempt((): Promise<void> => take({ signal: controller.signal, onProgress }));
    this.#work.value = undefined;
  }

  #list(offers: Offer[]): TemplateResult {
    const work = this.#work.value;
    const progress = ({ progress, controller }: Work): TemplateResult => html`<div class="row late">
      ${waiting({ progress })}
      <button class="chip" @click=${(): void => controller.abort()}>Cancel</button>
    </div>`;
    // While one is being made the others are only marked as off, so that the focus stays put.
    const item = (offer: Offer): TemplateResult => html`<li>
      <button
        class="quiet"
        aria-description=${offer.help}
        aria-disabled=${!!work}
        ?disabled=${offer.isOff}
        @click=${(): Promise<void> => this.#take(offer)}
      >
        ${offer.label}${icon(offer.icon ?? "download")}
      </button>
      <p class="muted small" aria-hidden="true">${offer.help}</p>
      ${work?.label === offer.label && work.progress ? progress(work) : nothing}
    </li>`;
    return html`<ul class="offers">${offers.map(item)}</ul>`;
  }
}

export function mount(host: HTMLElement, store: Store): () => void {
  const extras = kept.get(store) ?? new Extras();
  kept.set(store, extras);
  exportChoices.set(store, (outcome): ExportOptions => extras.options(outcome));
  const panel = new ExportPanel(store, extras);
  const stop = effect((): void => void render(panel.template(), host));
  return (): void => {
    stop();
    exportChoices.delete(store);
  };
}
