// The columns that centres and deviations are taken of.
import { type Clustered, isTable, type Prepared } from "../../session/session.js";
import { plottedColumn } from "../picture/plotted-column.js";

/** Each has one value for each label, from 0; NaN where a cluster has no values. */
export interface Moments {
  centres: Float64Array;
  deviations: Float64Array;
}

/** Those that were clustered on and hold measurements, in the order of the file. */
export function numericColumns({ data, features, kind }: Prepared): string[] {
  if (kind === "distances" || kind === "baskets") return [];
  const names = features.names.filter((_, at): boolean => !features.categorical[at]);
  if (!isTable(data)) return names;
  const chosen = new Set(names);
  return data.columns.map(({ name }): string => name).filter((name): boolean => chosen.has(name));
}

/** The columns of latitude and longitude, if there are both. */
export function locationColumns({ data, features }: Prepared): string[] | undefined {
  if (features.settings.metric === "haversine") return features.names;
  const names = ["latitude", "longitude"].map((wanted): string | undefined =>
    isTable(data) ? data.columns.find(({ role }): boolean => role === wanted)?.name : undefined,
  );
  return names.includes(undefined) ? undefined : (names as string[]);
}

export function momentsOf(clustered: Clustered, name: string): Moments {
  const { values } = plottedColumn(clustered.data, name);
  const isLongitude = locationColumns(clustered)?.[1] === name;
  return clustered.call(
    (core): Moments => core.columnMoments(clustered.result, values, isLongitude),
  );
}
