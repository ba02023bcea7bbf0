// The core's contrasts, one array a field, as traits. A trait is made only once it is wanted.
import type { NativeItemProfile, NativeNumberProfile } from "../../engine/native-profiles.js";
import type { ClusterProfile, ClusterRange, Measure, Trait } from "../../model/profile.js";
import type { Baskets } from "../../model/table.js";
import { isDistinctive } from "../../model/trait-words.js";
import type { Clustered } from "../../session/session.js";

const histogramBins = 24;
/** By how much a cluster's share of blanks must exceed the others' to be worth telling. */
const leastBlankLead = 0.5;

type Subject = Pick<Trait, "column" | "isClustered">;
type Contrast = Pick<Trait, "size" | "count" | "share" | "otherShare" | "strength">;

type Findings = Pick<ClusterProfile, "size" | "traits" | "distinctiveCount" | "blanks">;

/** The strongest traits so far of each cluster of a range. Among equals the earlier one stays. */
export class Shortlists {
  readonly findings: Findings[];
  readonly #rowCount: number;
  readonly #clustered: Clustered;
  readonly #range: ClusterRange;
  readonly #most: number;

  constructor(clustered: Clustered, range: ClusterRange, sizes: Int32Array, most: number) {
    this.findings = Array.from(
      sizes.subarray(range.first, range.first + range.count),
      (size): Findings => ({ size, traits: [], distinctiveCount: 0, blanks: [] }),
    );
    this.#rowCount = sizes.reduce((sum, size): number => sum + size);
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
    const { from, to, histograms } = profile;
    const make = (place: number): Trait => {
      const start = (place + 1) * histogramBins;
      const own = [...histograms.subarray(start, start + histogramBins)];
      const others = own.map((count, bin): number => histograms[bin]! - count);
      return {
        kind: "number",
        ...subject,
        ...this.#contrast(profile, place, place),
        measure,
        low: profile.low[place]!,
        high: profile.high[place]!,
        median: profile.median[place]!,
        otherMedian: profile.otherMedian[place]!,
        histogram: { from, to, own, others },
      };
    };
    for (const [place, strength] of profile.strength.entries()) {
      if (profile.count[place]! > 0) this.#offer(place, strength, (): Trait => make(place));
    }
    this.#noteBlanks(subject.column, profile.count, profile.count[0]! + profile.otherCount[0]!);
  }

  addCategories(subject: Subject, items: Baskets, presentCount: number): void {
    const { place, count } = this.#addItems(
      items,
      1,
      (profile, at): Trait => ({
        kind: "category",
        ...subject,
        ...this.#contrast(profile, at, profile.place[at]!),
        value: items.names[profile.item[at]!]!,
        commonest: items.names[profile.commonest[at]!]!,
        commonestShare: profile.commonestShare[at]!,
      }),
    );
    const counts = new Float64Array(this.#range.count);
    for (const [at, each] of place.entries()) counts[each] = count[at]!;
    this.#noteBlanks(subject.column, counts, presentCount);
  }

  addBaskets(baskets: Baskets): void {
    this.#addItems(
      baskets,
      this.#most,
      (profile, at): Trait => ({
        kind: "item",
        column: baskets.names[profile.item[at]!]!,
        isClustered: true,
        ...this.#contrast(profile, at, profile.place[at]!),
      }),
    );
  }

  #addItems(
    items: Baskets,
    most: number,
    make: (of: NativeItemProfile, at: number) => Trait,
  ): NativeItemProfile {
    const { call, result } = this.#clustered;
    const profile = call(
      (core): NativeItemProfile => core.profileItems(result, items, this.#range, most),
    );
    for (const [at, place] of profile.place.entries()) {
      this.#offer(place, profile.strength[at]!, (): Trait => make(profile, at));
    }
    return profile;
  }

  #offer(place: number, strength: number, make: () => Trait): void {
    const found = this.findings[place]!;
    const list = found.traits;
    if (isDistinctive({ strength })) found.distinctiveCount++;
    let at = list.length;
    while (at > 0 && list[at - 1]!.strength < strength) at--;
    if (at >= this.#most) return;
    list.splice(at, 0, make());
    list.length = Math.min(list.length, this.#most);
  }

  /** `counts` are the rows with a value in each cluster, and `presentCount` those in the table. */
  #noteBlanks(column: string, counts: Float64Array, presentCount: number): void {
    for (const [place, { size, blanks }] of this.findings.entries()) {
      const filledElsewhere = (presentCount - counts[place]!) / (this.#rowCount - size);
      if (filledElsewhere - counts[place]! / size >= leastBlankLead) blanks.push(column);
    }
  }

  #contrast(profile: NativeNumberProfile | NativeItemProfile, at: number, place: number): Contrast {
    return {
      size: this.findings[place]!.size,
      count: profile.count[at]!,
      share: profile.share[at]!,
      otherShare: profile.otherShare[at]!,
      strength: profile.strength[at]!,
    };
  }
}
