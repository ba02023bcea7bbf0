import { type ExportFormat, type ExportOptions, exportFormats } from "../model/exports.js";
import type { Control } from "../model/progress.js";
import type { Outcome } from "../state/analysis.js";
import type { Store } from "../state/store.js";
import { baseName, download } from "./download.js";

/** What is chosen in the Export panel. While that is open it holds for every download. */
export const exportChoices: WeakMap<Store, (outcome: Outcome) => ExportOptions> = new WeakMap();

/** Downloads the result that the work under way leads to. */
export async function exportResult(
  store: Store,
  format: ExportFormat,
  control: Control = {},
): Promise<void> {
  const choices = exportChoices.get(store);
  const outcome = await store.settled();
  if (!outcome) return;
  const { job } = outcome;
  const options = { ...choices?.(outcome), names: store.names.peek() };
  const { blob, notices } = await store.ask("exported", [format, options], { ...control, job });
  const { ending } = exportFormats.find(({ name }): boolean => name === format)!;
  download(blob, baseName(job.source) + ending);
  store.notify(notices);
}
