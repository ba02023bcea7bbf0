// Everything that can be taken away.

import { html, type TemplateResult } from "lit-html";
import { CoppiceError } from "../../model/errors.js";
import { type ExportFormat, type ExportOptions, exportFormats } from "../../model/exports.js";
import type { Stage } from "../../stage/stage.js";
import type { Outcome } from "../../state/analysis.js";
import type { Store } from "../../state/store.js";
import { keepDrawn } from "../../views/dom.js";
import type { FigureFormat } from "../../views/plot/figure.js";
import { baseName, download } from "../download.js";
import { exportChoices, exportResult, isExporting, runExport } from "../export-result.js";
import { link, save } from "../shell/commands.js";
import { type IconName, icon } from "../shell/icons.js";
import { Extras } from "./export/extras.js";
import { repeatSection } from "./export/repeat.js";
import "./export/export.css";

interface Offer {
  label: string;
  help: string;
  icon?: IconName;
  isOff?: boolean;
  take(): Promise<void>;
}

/** What was typed is still there when the panel is opened again. */
const extras = new Extras();

function hasLocations({ outline, cut }: Outcome): boolean {
  const has = (wanted: string): boolean => outline.columns.some(({ role }) => role === wanted);
  return cut.settings.metric === "haversine" || (has("latitude") && has("longitude"));
}

function file(store: Store, format: ExportFormat, isOff: boolean): Offer {
  const { label, help } = exportFormats.find(({ name }): boolean => name === format)!;
  return { label, help, isOff, take: (): Promise<void> => exportResult(store, format) };
}

function figure(store: Store, stage: Stage, format: FigureFormat, help: string): Offer {
  const take = async (): Promise<void> => {
    const [{ figureOf }, scene] = await Promise.all([
      import("../../views/plot/figure.js"),
      stage.settledScene(),
    ]);
    if (!scene) throw new CoppiceError("no-plot", "There is no plot to save yet.");
    const name = baseName(store.outcome.peek()!.job.source);
    download(await figureOf(scene, format), `${name}-figure.${format}`);
  };
  return { label: `Figure (${format.toUpperCase()})`, help, take };
}

function keepsakes(store: Store): Offer[] {
  return [
    {
      label: "Whole analysis",
      help: "Data, settings, cuts and names, to open again.",
      take: (): Promise<void> => save(store),
    },
    {
      label: "Link",
      help: "The settings, and none of your rows.",
      icon: "link",
      take: (): Promise<void> => link(store),
    },
  ];
}

function list(store: Store, offers: Offer[]): TemplateResult {
  // While one is being made the others are only marked as off, so that the focus stays put.
  const item = (offer: Offer): TemplateResult => html`<li>
    <button
      class="quiet"
      aria-description=${offer.help}
      aria-disabled=${isExporting.value}
      ?disabled=${offer.isOff}
      @click=${(): Promise<void> => runExport(store, offer.take)}
    >
      ${offer.label}${icon(offer.icon ?? "download")}
    </button>
    <p class="muted small" aria-hidden="true">${offer.help}</p>
  </li>`;
  return html`<ul class="offers">${offers.map(item)}</ul>`;
}

function view(store: Store, stage: Stage): TemplateResult {
  const outcome = store.outcome.value;
  if (!outcome) return html`<p class="muted">There is nothing to export yet.</p>`;
  const isFaulty = !!extras.fault(outcome);
  const files = (...formats: (ExportFormat | false)[]): TemplateResult =>
    list(
      store,
      formats.flatMap((format): Offer[] => (format ? [file(store, format, isFaulty)] : [])),
    );
  return html`<div class="stack export">
    <h3>Rows and clusters</h3>
    ${files("csv", "xlsx", hasLocations(outcome) && "geojson", "summary")}
    ${extras.rowControls(outcome)}
    <h3>Tree</h3>
    ${files("edges", "graphml", "newick")} ${extras.treeControls(outcome)}
    <h3>Figure</h3>
    ${list(store, [
      figure(store, stage, "svg", "The plot and its legend, for editing and print."),
      figure(store, stage, "png", "The same as an image, for slides."),
    ])}
    <h3>Do it again</h3>
    ${list(store, keepsakes(store))}
    ${repeatSection(outcome, isFaulty ? undefined : extras.options(outcome).cuts)}
  </div>`;
}

export function mount(host: HTMLElement, store: Store, stage: Stage): () => void {
  exportChoices.value = (outcome): ExportOptions => extras.options(outcome);
  const stop = keepDrawn(host, (): unknown => view(store, stage));
  return (): void => {
    stop();
    exportChoices.value = undefined;
  };
}
