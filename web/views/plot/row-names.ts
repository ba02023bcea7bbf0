import type { PlotProperties } from "./properties.js";

const mostKept = 20_000;

/** Keeps the names that were fetched for labels. Without a source of names, rows are numbered. */
export class RowNames {
  readonly #known: Map<number, string> = new Map();
  readonly #onArrival: () => void;
  #source: PlotProperties["nameRows"];
  #isFetching = false;

  constructor(onArrival: () => void) {
    this.#onArrival = onArrival;
  }

  /** Gives what is known, and sends for the rest. */
  of(rows: number[], source: PlotProperties["nameRows"]): (string | undefined)[] {
    if (!source) return rows.map((row): string => String(row + 1));
    if (source !== this.#source || this.#known.size > mostKept) this.#known.clear();
    this.#source = source;
    const lacking = rows.filter((row): boolean => !this.#known.has(row));
    if (lacking.length > 0 && !this.#isFetching) void this.#fetch(lacking, source);
    return rows.map((row): string | undefined => this.#known.get(row));
  }

  async #fetch(rows: number[], source: NonNullable<PlotProperties["nameRows"]>): Promise<void> {
    this.#isFetching = true;
    const names = await source(rows).catch((): undefined => undefined);
    this.#isFetching = false;
    if (!names) return;
    if (source === this.#source)
      for (const [i, row] of rows.entries()) this.#known.set(row, names[i]!);
    this.#onArrival();
  }
}
