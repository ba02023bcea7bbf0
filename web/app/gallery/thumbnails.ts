import type { Settings } from "../../model/options.js";
import type { NamedSource } from "../../state/analysis.js";
import { Plot } from "../../views/plot/plot.js";
import type { PlotProperties } from "../../views/plot/properties.js";
import { Client, type RemoteSession } from "../../worker/client.js";
import { spawnBrowserWorker } from "../../worker/spawn-browser.js";
import { fetchSample, type Sample } from "../samples.js";

/** Kept from one visit of the gallery to the next. */
const worked: Map<string, PlotProperties> = new Map();

/** Pictures of real runs, worked out in a worker of their own so that the page's work is untouched. */
export class Thumbnails {
  readonly #client: Client = new Client(spawnBrowserWorker);
  readonly #remote: RemoteSession = this.#client.open();
  readonly #plots: Map<HTMLElement, Plot> = new Map();
  readonly #sources: Map<Sample, NamedSource> = new Map();
  /** What each host should show and does not yet. The last one asked for again goes first. */
  #wanted: [host: HTMLElement, sample: Sample, settings: Settings][] = [];
  #isWorking = false;

  show(host: HTMLElement, sample: Sample, settings: Settings): void {
    const others = this.#wanted.filter(([other]): boolean => other !== host);
    this.#wanted = this.#plots.has(host)
      ? [[host, sample, settings], ...others]
      : [...others, [host, sample, settings]];
    if (!this.#isWorking) void this.#work();
  }

  destroy(): void {
    this.#wanted = [];
    this.#client.destroy();
    for (const plot of this.#plots.values()) plot.destroy();
  }

  async #work(): Promise<void> {
    this.#isWorking = true;
    for (let next = this.#wanted.shift(); next; next = this.#wanted.shift()) {
      const [host, sample, settings] = next;
      // A card without its picture still opens, and any failure is shown then.
      const properties = await this.#workOut(sample, settings).catch((): undefined => undefined);
      if (!properties || !host.isConnected) continue;
      if (this.#plots.has(host)) this.#plots.get(host)!.update(properties);
      else this.#plots.set(host, new Plot(host, { ...properties, thumbnail: true }));
    }
    this.#isWorking = false;
  }

  async #workOut(sample: Sample, settings: Settings): Promise<PlotProperties> {
    const key = JSON.stringify([sample.name, settings]);
    if (worked.has(key)) return worked.get(key)!;
    const source = this.#sources.get(sample) ?? (await fetchSample(sample));
    this.#sources.set(sample, source);
    const job = { source, settings };
    const clusters = await this.#remote.ask("cut", job, []);
    const picture = await this.#remote.ask("picture", job, [{ kind: "auto" }]);
    worked.set(key, { clusters, picture });
    return { clusters, picture };
  }
}
