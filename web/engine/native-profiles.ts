// What the profile bindings return: one array a field. wasm/analysis says what each field means.
type Fields<Name extends string> = Record<Name, Float64Array>;

type Contrast = Fields<"count" | "otherCount" | "share" | "otherShare" | "strength">;

/** One entry for each cluster of the range. */
export type NativeNumberProfile = Contrast &
  Fields<"median" | "otherMedian" | "low" | "high"> & {
    from: number;
    to: number;
    histograms: Int32Array;
  };

/** Any number of entries for each cluster; `place` says for which. */
export type NativeItemProfile = Contrast &
  Fields<"place" | "item" | "commonest" | "commonestShare">;

export type NativeBands = Fields<"low" | "high"> & { codes: Int32Array };

export interface NativeCrosstab {
  categories: Int32Array;
  counts: Int32Array;
  agreement: number;
}
