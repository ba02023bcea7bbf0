import type { Notice } from "../../model/errors.js";
import type { Store } from "../../state/store.js";
import { baseName, download } from "../download.js";
import { damaged, fromRecord, toRecord } from "./analysis-file.js";
import { pack, unpack } from "./container.js";

const quickBytes = 5_000_000;
const packing: Notice[] = [{ code: "packing", message: "Packing the analysis into one file…" }];

/** FNV-1a. Labels are worked out again on opening, and this tells whether they came out the same. */
function fingerprint(labels: Int32Array): number {
  let hash = 0x811c9dc5;
  for (let row = 0; row < labels.length; row++) hash = Math.imul(hash ^ labels[row]!, 0x01000193);
  return hash >>> 0;
}

export async function save(store: Store): Promise<void> {
  const outcome = await store.settled();
  const chosen = store.chosen.peek();
  if (!chosen || !outcome || !store.isCurrent.peek()) return;
  const record = toRecord(chosen, store.view.peek());
  if (record.data.size > quickBytes) store.notify(packing);
  try {
    const file = await pack({ ...record, fingerprint: fingerprint(outcome.cut.labels) });
    download(file, `${baseName(chosen.source)}.coppice`);
  } finally {
    if (store.notices.peek() === packing) store.notify([]);
  }
}

/** False for a file that is no saved analysis. A bad one throws before anything is replaced. */
export async function openSaved(
  store: Store,
  file: File,
  isStillWanted: () => boolean,
): Promise<boolean> {
  const record = await unpack(file);
  if (!record && /\.coppice$/i.test(file.name)) throw damaged();
  if (!record) return false;
  const analysis = fromRecord(record);
  if (!isStillWanted()) return true;
  store.restore(analysis);
  const outcome = await store.settled();
  const isShown = outcome?.job.settings === analysis.settings;
  if (isShown && fingerprint(outcome.cut.labels) !== record.fingerprint) {
    const message =
      "This version of Coppice finds other clusters than the one that saved the analysis. Check the names and the cuts made by hand.";
    store.notify([{ code: "other-clusters", message }]);
  }
  return true;
}
