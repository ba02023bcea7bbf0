// The core's contrasts, one array a field, as traits. A trait is made only once it is wanted.
import type { NativeItemProfile, NativeNumberProfile } from "../../engine/native-profiles.js";
import type { ClusterRange, Measure, Trait } from "../../model/profile.js";
import type { Baskets } from "../../model/table.js";
import type { Clustered } from "../../session/session.js";

const histogramBins = 24;

type Subject = Pick<Trait, "column" | "isClustered">;
type Contrast = Pick<Trait, "share" | "otherShare" | "strength">;

/** The strongest traits so far of each cluster of a range. Among equals the earlier one stays. */
export class Shortlists {
  readonly traits: Trait[][];
  readonly #clustered: Clustered;
  readonly #range: ClusterRange;
  readonly #most: number;

  constructor(clustered: Clustered, range: ClusterRange, most: number) {
    this.traits = Array.from({ length: range.count }, (): Trait[] => []);
    this.#clustered = clustered;
    this.#range = range;
    this.#most = most;
  }

  addNumbers(subject: Subject, measure: Measure, values: Float64Array): void {
    const { call, result } = this.#clustered;
    const profile = call(
      (core, run): NativeNumberProfile =>
        core.profileNumbers(run, result, values, this.#range, histogramBins),
    );
    const { from, to, histograms, overallMedian } = profile;
    const make = (place: number): Trait => {
      const start = (place + 1) * histogramBins;
      const own = [...histograms.subarray(start, start + histogramBins)];
      const others = own.map((count, bin): number => histograms[bin]! - count);
      return {
        kind: "number",
        ...subject,
        ...contrastAt(profile, place),
        measure,
        low: profile.low[place]!,
        high: profile.high[place]!,
        median: profile.median[place]!,
        overallMedian,
        histogram: { from, to, own, others },
      };
    };
    for (const [place, strength] of profile.strength.entries()) {
      if (profile.count[place]! > 0) this.#offer(place, strength, (): Trait => make(place));
    }
  }

  addCategories(subject: Subject, items: Baskets): void {
    this.#addItems(
      items,
      1,
      (profile, at): Trait => ({
        kind: "category",
        ...subject,
        ...contrastAt(profile, at),
        value: items.names[profile.item[at]!]!,
        commonest: items.names[profile.commonest[at]!]!,
        commonestShare: profile.commonestShare[at]!,
      }),
    );
  }

  addBaskets(baskets: Baskets): void {
    this.#addItems(
      baskets,
      this.#most,
      (profile, at): Trait => ({
        kind: "item",
        column: baskets.names[profile.item[at]!]!,
        isClustered: true,
        ...contrastAt(profile, at),
      }),
    );
  }

  #addItems(
    items: Baskets,
    most: number,
    make: (of: NativeItemProfile, at: number) => Trait,
  ): void {
    const { call, result } = this.#clustered;
    const profile = call(
      (core): NativeItemProfile => core.profileItems(result, items, this.#range, most),
    );
    for (const [at, place] of profile.place.entries()) {
      this.#offer(place, profile.strength[at]!, (): Trait => make(profile, at));
    }
  }

  #offer(place: number, strength: number, make: () => Trait): void {
    const list = this.traits[place]!;
    let at = list.length;
    while (at > 0 && list[at - 1]!.strength < strength) at--;
    if (at >= this.#most) return;
    list.splice(at, 0, make());
    list.length = Math.min(list.length, this.#most);
  }
}

function contrastAt(profile: NativeNumberProfile | NativeItemProfile, at: number): Contrast {
  return {
    share: profile.share[at]!,
    otherShare: profile.otherShare[at]!,
    strength: profile.strength[at]!,
  };
}
