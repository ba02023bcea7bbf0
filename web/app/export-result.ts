import { type Signal, signal } from "@preact/signals-core";
import { type ExportFormat, type ExportOptions, exportFormats } from "../model/exports.js";
import type { Outcome } from "../state/analysis.js";
import type { Store } from "../state/store.js";
import { baseName, download } from "./download.js";

/** What is chosen in the Export panel. While that is open it holds for every download. */
export const exportChoices: Signal<((outcome: Outcome) => ExportOptions) | undefined> = signal();

export const isExporting: Signal<boolean> = signal(false);

/** One file is made at a time, so that a second click on a slow one does not make it twice. */
export async function runExport(store: Store, make: () => Promise<void>): Promise<void> {
  if (isExporting.peek()) return;
  isExporting.value = true;
  await store.attempt(make);
  isExporting.value = false;
}

/** Downloads the result that the work under way leads to. */
export async function exportResult(store: Store, format: ExportFormat): Promise<void> {
  const choices = exportChoices.peek();
  const outcome = await store.settled();
  if (!outcome) return;
  const { job } = outcome;
  const options = { ...choices?.(outcome), names: store.names.peek() };
  const { blob, notices } = await store.ask("exported", [format, options], job);
  const { ending } = exportFormats.find(({ name }): boolean => name === format)!;
  download(blob, baseName(job.source) + ending);
  store.notify(notices);
}
