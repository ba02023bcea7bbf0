import { batch, effect, type Signal, signal } from "@preact/signals-core";
import type { ClusterResult } from "../library/types.js";
import { CoppiceError, toCoppiceError } from "../model/errors.js";
import { toResult } from "../model/result.js";
import { fileSource, type NamedSource, type Outcome } from "../state/analysis.js";
import { Store } from "../state/store.js";
import { type Attributes, readAttributes } from "./attributes.js";
import { loadData, type Origin, originOf } from "./data.js";
import { Frame } from "./frame.js";
import type { CoppicePlotEvents, PlotData } from "./types.js";
import { openSession, workersReady } from "./workers.js";

interface Loading {
  origin: Origin;
  controller: AbortController;
  source: Promise<NamedSource>;
}

function isSame(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

/** A running widget: it turns its element's attributes and data into a job, and reports by events. */
export class Instance {
  result: ClusterResult | undefined;
  readonly #element: HTMLElement;
  /** With no undo, or it would keep every table that it has been given. */
  readonly #store: Store = new Store(openSession(), { undoSteps: 0, withDetails: true });
  readonly #isLoading: Signal<boolean> = signal(false);
  readonly #frame: Frame;
  readonly #lifetime: AbortController = new AbortController();
  #loading: Loading | undefined;
  /** What was last given to the store. Until that changes, the reader's own choices stand. */
  #opened: { source: NamedSource; attributes: Attributes } | undefined;
  #turn = 0;

  constructor(element: HTMLElement, root: ShadowRoot) {
    this.#element = element;
    this.#frame = new Frame(root, this.#store, this.#isLoading);
    const { outcome, selection, error } = this.#store;
    let reported: Outcome | undefined;
    this.#watch((): void => {
      if (!this.#frame.drawn.value || !outcome.value || outcome.value === reported) return;
      reported = outcome.value;
      this.result = toResult(reported.cut, reported.tree, reported.details!) as ClusterResult;
      this.#emit("coppice-result", this.result);
    });
    let selected: Int32Array | undefined;
    this.#watch((): void => {
      if (selection.value === selected) return;
      selected = selection.value;
      this.#emit("coppice-select", { rows: selected?.slice() ?? new Int32Array() });
    });
    this.#watch((): void => {
      if (error.value)
        this.#emit("coppice-error", { code: error.value.code, message: error.value.message });
    });
  }

  async update(property: PlotData | undefined): Promise<void> {
    const turn = ++this.#turn;
    try {
      const attributes = readAttributes(this.#element);
      this.#frame.show(attributes);
      const origin = originOf(this.#element, property);
      if (origin.kind === "inline" && document.readyState === "loading") {
        // The parser may be half way through the rows.
        const again = (): void => void (turn === this.#turn && this.update(property));
        document.addEventListener("DOMContentLoaded", again, { signal: this.#lifetime.signal });
        return;
      }
      if (origin.kind === "inline" && origin.from.trim() === "") {
        throw new CoppiceError(
          "no-data",
          "There is no data. Give src, inline CSV or the data property.",
        );
      }
      const [source] = await Promise.all([this.#load(origin), workersReady()]);
      if (turn === this.#turn) this.#open(source, attributes);
    } catch (thrown) {
      if (turn !== this.#turn) return;
      this.#opened = undefined;
      this.#store.cancel();
      this.#store.error.value = toCoppiceError(thrown);
    }
    if (turn === this.#turn) this.#isLoading.value = false;
  }

  forgetData(): void {
    this.#loading?.controller.abort();
    this.#loading = undefined;
  }

  destroy(): void {
    this.#turn++;
    this.forgetData();
    this.#lifetime.abort();
    this.#frame.destroy();
    this.#store.destroy();
  }

  #load(origin: Origin): Promise<NamedSource> {
    const known = this.#loading;
    if (known?.origin.kind === origin.kind && known.origin.from === origin.from)
      return known.source;
    this.forgetData();
    const controller = new AbortController();
    const source = loadData(origin, controller.signal).then(
      (data): NamedSource => fileSource(data, ""),
    );
    this.#loading = { origin, controller, source };
    batch((): void => {
      this.#store.error.value = undefined;
      this.#isLoading.value = true;
    });
    return source;
  }

  #open(source: NamedSource, attributes: Attributes): void {
    const { settings, read, view } = attributes;
    const former = this.#opened;
    this.#opened = { source, attributes };
    batch((): void => {
      const isSameJob =
        former?.source === source &&
        isSame([former.attributes.settings, former.attributes.read], [settings, read]);
      if (!isSameJob) this.#store.open({ ...source, read, view }, settings);
      if (!isSame(former?.attributes.view, view)) this.#store.view.value = view;
    });
  }

  #watch(watcher: () => void): void {
    this.#lifetime.signal.addEventListener("abort", effect(watcher));
  }

  /** After the store has settled, so that a listener may change or remove the element. */
  #emit<Type extends keyof CoppicePlotEvents>(
    type: Type,
    detail: CoppicePlotEvents[Type]["detail"],
  ): void {
    queueMicrotask((): void => {
      if (this.#lifetime.signal.aborted) return;
      this.#element.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
    });
  }
}
