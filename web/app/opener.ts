import { type Signal, signal } from "@preact/signals-core";
import { limits } from "../model/limits.js";
import type { Settings } from "../model/options.js";
import { fileSource, isSameJob, type NamedSource } from "../state/analysis.js";
import type { Store } from "../state/store.js";
import { fetchSample, firstSample, type Sample } from "./samples.js";
import { type Link, parseLink } from "./saved/link.js";

const tableEnding = /\.(csv|tsv|txt|xlsx|parquet|json)$/i;

/** The ways in: files, text, samples and links. Of several at once, the last one asked for wins. */
export class Opener {
  /** A link's settings, which wait for the user's own file. */
  readonly waitingLink: Signal<Link | undefined> = signal();
  readonly #store: Store;
  #turn = 0;

  constructor(store: Store) {
    this.#store = store;
    addEventListener("hashchange", (): void => void this.#followLink());
    // A file can come before `openStart`, and must find the link's settings waiting.
    void store.attempt((): unknown => this.#readLink());
  }

  /** Opens a table or a saved analysis. */
  openFile(file: File): Promise<void> {
    return this.#inTurn(async (isLatest): Promise<void> => {
      if (!tableEnding.test(file.name)) {
        const saved = await import("./saved/saving.js");
        if (await saved.openSaved(this.#store, file, isLatest)) return;
      }
      if (isLatest()) this.#openTable(file, file.name);
    });
  }

  openText(text: string): void {
    this.#turn++;
    this.#openTable(new Blob([text]), "Pasted table");
  }

  openSample(sample: Sample, settings: Settings = sample.settings, link?: Link): Promise<void> {
    return this.#inTurn(async (isLatest): Promise<void> => {
      const source = await fetchSample(sample);
      if (!isLatest()) return;
      this.#store.open({ ...source, ...(link && { read: link.read, view: link.view }) }, settings);
    });
  }

  /** Follows the address's link, if it has one. Otherwise an empty page gets the first sample. */
  async openStart(): Promise<void> {
    if (this.#turn === 0) await this.#followLink();
    if (this.#store.chosen.peek() || this.#turn > 0) return;
    const refusal = this.#store.error.peek();
    await this.openSample(firstSample);
    if (refusal) this.#store.error.value = refusal;
  }

  /** Gives the waiting settings to the data that is already open. */
  applyLink(): void {
    const link = this.#takeLink();
    if (link) this.#store.change({ settings: link.settings, edits: [] });
  }

  dismissLink(): void {
    this.#takeLink();
  }

  #openTable(data: Blob, name: string): void {
    const link = this.#takeLink();
    const source = { ...fileSource(data, name), ...(link && { read: link.read, view: link.view }) };
    this.#store.open(source, link?.settings);
    if (data instanceof File) void this.#detach(source, data);
  }

  /** A picked file cannot be read once it changes on disk, and then the work could not be saved. */
  async #detach(source: NamedSource, file: File): Promise<void> {
    await this.#store.settled();
    if (file.size > limits.bytes) return;
    source.data = await new Response(file.stream()).blob().catch((): File => file);
  }

  /** Returns a link to a sample. The settings of any other are left waiting. */
  #readLink(): Link | undefined {
    const link = parseLink(location.hash);
    if (link?.sample) return link;
    this.waitingLink.value = link;
    return undefined;
  }

  #followLink(): Promise<void> {
    return this.#store.attempt(async (): Promise<void> => {
      const link = this.#readLink();
      if (!link?.sample) return;
      await this.openSample(link.sample, link.settings, link);
      this.#forgetAddressOnChange();
    });
  }

  #takeLink(): Link | undefined {
    const link = this.waitingLink.peek();
    if (link) forgetAddress();
    this.waitingLink.value = undefined;
    return link;
  }

  /** Once the user has moved on, a reload must bring back their work and not the link's. */
  #forgetAddressOnChange(): void {
    const linked = this.#store.chosen.peek();
    const stop = this.#store.chosen.subscribe((chosen): void => {
      if (isSameJob(chosen, linked) && chosen?.names.length === 0) return;
      forgetAddress();
      stop();
    });
  }

  #inTurn(open: (isLatest: () => boolean) => Promise<void>): Promise<void> {
    const turn = ++this.#turn;
    return this.#store.attempt((): Promise<void> => open((): boolean => turn === this.#turn));
  }
}

function forgetAddress(): void {
  history.replaceState(null, "", location.pathname + location.search);
}
