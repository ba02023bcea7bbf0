// The work of each tab, in IndexedDB. Files are kept apart from the records that name them, so that
// moving a slider does not write a large file again.
import { createStore, promisifyRequest, type UseStore } from "idb-keyval";
import type { AnalysisRecord } from "../saved/analysis-file.js";

interface Entry {
  tab: string;
  savedAt: number;
  /** The keys of the file and of any joined one. */
  files: string[];
  record: { join?: object | undefined };
}

/** A closed tab cannot be told from one that the browser will bring back, so a few are kept. */
const mostEntries = 4;
const tabKey = "coppice-tab-v1";
const entries: IDBKeyRange = IDBKeyRange.bound("work:", "work;");
const files: IDBKeyRange = IDBKeyRange.bound("file:", "file;");

function newId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

async function newestFirst(objects: IDBObjectStore): Promise<Entry[]> {
  const all = await promisifyRequest<Entry[]>(objects.getAll(entries));
  return all.sort((a, b): number => b.savedAt - a.savedAt);
}

export class Shelf {
  // Sites under different paths of one origin keep their work apart.
  readonly #use: UseStore = createStore(
    `coppice-v1 ${new URL(".", location.href).pathname}`,
    "work",
  );
  readonly #fileKeys: WeakMap<Blob, string> = new WeakMap();
  #tab: string = newId();

  /** This tab's record, unchecked; in a new tab, the latest of any. */
  async load(): Promise<unknown> {
    const former = sessionStorage.getItem(tabKey);
    // A duplicated tab has its twin's session storage, and must not write over its work.
    const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
    if (former && arrival?.type === "reload") this.#tab = former;
    return this.#use("readonly", async (objects): Promise<unknown> => {
      const all = await newestFirst(objects);
      const entry = all.find(({ tab }): boolean => tab === former) ?? all[0];
      if (!entry) return undefined;
      const [data, other] = await Promise.all(
        entry.files.map(async (key): Promise<Blob | undefined> => {
          const kept = await promisifyRequest<Blob | ArrayBuffer | undefined>(objects.get(key));
          const file = kept instanceof ArrayBuffer ? new Blob([kept]) : kept;
          if (file) this.#fileKeys.set(file, key);
          return file;
        }),
      );
      const { join } = entry.record;
      return { ...entry.record, data, join: join && { ...join, data: other } };
    });
  }

  async save({ data, join, ...rest }: AnalysisRecord): Promise<void> {
    const blobs = join ? [data, join.data] : [data];
    const entry: Entry = {
      tab: this.#tab,
      savedAt: Date.now(),
      files: blobs.map((blob): string => this.#keyOf(blob)),
      record: { ...rest, join: join && { ...join, data: undefined } },
    };
    sessionStorage.setItem(tabKey, this.#tab);
    try {
      await this.#put(entry, blobs);
    } catch (error) {
      if ((error as Error | null)?.name === "QuotaExceededError") throw error;
      // In a private window WebKit keeps bytes but no Blob.
      const bytes = blobs.map((blob): Promise<ArrayBuffer> => blob.arrayBuffer());
      await this.#put(entry, await Promise.all(bytes));
    }
  }

  /** Removes the work of every tab. */
  async clear(): Promise<void> {
    await this.#use("readwrite", (objects): Promise<unknown> => {
      objects.clear();
      return promisifyRequest(objects.transaction);
    });
  }

  /** In one transaction: if it fails, what was kept before is still whole. */
  async #put(entry: Entry, contents: readonly (Blob | ArrayBuffer)[]): Promise<void> {
    await this.#use("readwrite", async (objects): Promise<void> => {
      const others = (await newestFirst(objects)).filter(({ tab }): boolean => tab !== entry.tab);
      const stored = (await promisifyRequest(objects.getAllKeys(files))) as string[];
      for (const { tab } of others.splice(mostEntries - 1)) objects.delete(`work:${tab}`);
      const needed = [entry, ...others].flatMap((each): string[] => each.files);
      for (const key of stored) if (!needed.includes(key)) objects.delete(key);
      for (const [i, key] of entry.files.entries()) {
        if (!stored.includes(key)) objects.put(contents[i], key);
      }
      objects.put(entry, `work:${entry.tab}`);
      await promisifyRequest(objects.transaction);
    });
  }

  #keyOf(blob: Blob): string {
    if (!this.#fileKeys.has(blob)) this.#fileKeys.set(blob, `file:${newId()}`);
    return this.#fileKeys.get(blob)!;
  }
}
