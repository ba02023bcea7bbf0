import {
  batch,
  computed,
  effect,
  type ReadonlySignal,
  type Signal,
  signal,
  untracked,
} from "@preact/signals-core";
import { bisectLeft } from "d3";
import type { RowOrder } from "../../../model/rows.js";
import type { Asked, Scope } from "../../../state/follow.js";
import type { Store } from "../../../state/store.js";

type Rows = ReadonlySignal<Asked<Int32Array>>;

/** Only what involves the clusters is asked again at each re-cut. */
function followEither(involvesClusters: () => boolean, follow: (scope: Scope) => Rows): Rows {
  const [byCut, byPoints] = [follow("cut"), follow("points")];
  return computed((): Asked<Int32Array> => (involvesClusters() ? byCut : byPoints).value);
}

/** Which rows the table lists, kept in step with the selection both ways. */
export class Listing {
  readonly search: Signal<string> = signal("");
  readonly order: Signal<RowOrder | undefined> = signal();
  /** The rows that the list is narrowed to. Clicks in the table leave it be, so that rows stay put. */
  readonly only: Signal<Int32Array | undefined> = signal();
  readonly #store: Store;
  readonly #found: Rows;
  readonly #sorted: Rows;
  readonly #stops: (() => void)[];
  /** The selection as this panel last left it. Any other was made in the plot or elsewhere. */
  #own: Int32Array | undefined;

  constructor(store: Store) {
    this.#store = store;
    this.#found = followEither(
      (): boolean => /\bcluster\s*[<>=!:]/i.test(this.search.value),
      (scope): Rows =>
        store.follow(
          "searchRows",
          (): [string] | undefined => (this.search.value.trim() ? [this.search.value] : undefined),
          scope,
        ),
    );
    this.#sorted = followEither(
      (): boolean => this.order.value?.by === "cluster",
      (scope): Rows =>
        store.follow(
          "sortRows",
          (): [RowOrder, Int32Array | undefined] | undefined =>
            this.order.value && [this.order.value, this.only.value],
          scope,
        ),
    );
    this.#stops = [
      effect((): void => {
        const selection = store.selection.value;
        if (selection === this.#own) return;
        this.#own = selection;
        this.search.value = "";
        this.only.value = selection?.length ? selection : undefined;
      }),
      effect((): void => {
        const { answer } = this.#found.value;
        if (!answer) return;
        this.only.value = answer;
        untracked((): void => this.#select(answer));
      }),
    ];
  }

  /** The rows to list, where undefined is all of them; and whatever they are waiting for. */
  current(): { rows: Int32Array | undefined; pending: Asked<unknown> | undefined } {
    const order = this.order.value;
    const sorted = order && this.#sorted.value;
    const found = this.search.value.trim() === "" ? undefined : this.#found.value;
    const pending = [found, sorted].find((asked): boolean => !!asked && !asked.answer);
    return { rows: sorted?.answer ?? this.only.value, pending };
  }

  setSearch(text: string): void {
    if (text.trim() === "" && this.search.peek().trim() !== "") this.clear();
    this.search.value = text;
  }

  /** Ascending, then descending, then as in the file. */
  sortBy(by: RowOrder["by"]): void {
    const order = this.order.peek();
    if (order?.by !== by) this.order.value = { by, isDescending: false };
    else this.order.value = order.isDescending ? undefined : { by, isDescending: true };
  }

  toggle(row: number): void {
    const selection = this.#store.selection.peek() ?? new Int32Array();
    const at = bisectLeft(selection, row);
    const isThere = selection[at] === row;
    const changed = new Int32Array(selection.length + (isThere ? -1 : 1));
    changed.set(selection.subarray(0, at));
    if (!isThere) changed[at] = row;
    changed.set(selection.subarray(isThere ? at + 1 : at), isThere ? at : at + 1);
    this.#select(changed);
  }

  clear(): void {
    batch((): void => {
      this.search.value = "";
      this.only.value = this.#own = this.#store.selection.value = undefined;
    });
  }

  destroy(): void {
    for (const stop of this.#stops) stop();
  }

  #select(rows: Int32Array): void {
    this.#own = rows.length > 0 ? rows : undefined;
    this.#store.selection.value = this.#own;
  }
}
