import type { NativeBands, NativeCrosstab } from "../engine/native-profiles.js";
import { columnNamed } from "../model/column-names.js";
import type { Job } from "../model/job.js";
import type { ClusterProfile, ClusterRange, Crosstab, Outliers } from "../model/profile.js";
import type { Baskets } from "../model/table.js";
import { valueFormat } from "../model/trait-words.js";
import { handOver } from "../session/query.js";
import { type Clustered, isTable, type Session } from "../session/session.js";
import { Shortlists } from "./profiles/traits.js";
import { asItems, type Variable, variableOf, variablesOf } from "./profiles/variables.js";

const mostCrossedCategories = 30;
/** A column with more different numbers than this is crossed by bands. */
const mostCrossedValues = 12;
const numberBands = 5;
const mostColumnsMatched = 30;

/** The part of `range` that there are clusters for, and the size of every cluster. */
function sizesWithin(
  { call, result }: Clustered,
  { first, count }: ClusterRange,
): { range: ClusterRange; sizes: Int32Array } {
  const sizes = call((core): Int32Array => core.clusterSizes(result));
  return { range: { first, count: sizes.subarray(first, first + count).length }, sizes };
}

/** For each cluster of `asked`, from label 1: its size, a typical row and what sets it apart. */
export async function profiles(
  session: Session,
  job: Job,
  asked: ClusterRange,
  mostTraits: number,
): Promise<ClusterProfile[]> {
  const clustered = await session.clustered(job);
  const { call, data, dataset, features, result } = clustered;
  const { range, sizes } = sizesWithin(clustered, asked);
  const typical = call((core, run): Int32Array => core.typicalRows(run, dataset, result, range));
  const shortlists = new Shortlists(clustered, range, sizes, mostTraits);
  if (isTable(data) && data.baskets) shortlists.addBaskets(data.baskets);
  const chosen = new Set(features.names);
  for (const [column, variable] of variablesOf(clustered, session.task.report)) {
    const subject = { column, isClustered: chosen.has(column) };
    if (variable.kind === "category")
      shortlists.addCategories(subject, variable.items, variable.presentCount);
    else shortlists.addNumbers(subject, variable.measure, variable.values);
  }
  return shortlists.findings.map(
    (found, place): ClusterProfile => ({
      label: range.first + place,
      typicalRow: typical[place]!,
      ...found,
    }),
  );
}

/** Numbers become categories: each value if there are few, or else bands of equally many rows. */
function categoriesOf({ call }: Clustered, variable: Variable): Baskets {
  if (variable.kind === "category") return variable.items;
  const { codes, low, high } = call(
    (core, run): NativeBands =>
      core.bandNumbers(run, variable.values, mostCrossedValues, numberBands),
  );
  const format = valueFormat([...low, ...high], variable.measure);
  const names = Array.from(low, (from, band): string =>
    from === high[band] ? format(from) : `${format(from)} to ${format(high[band]!)}`,
  );
  return asItems(codes, names);
}

/** Counts the rows of each cluster of `asked` by their value in `column`. Label 0 may be asked for. */
export async function crosstab(
  session: Session,
  job: Job,
  column: string,
  asked: ClusterRange,
): Promise<Crosstab> {
  const clustered = await session.clustered(job);
  const { range } = sizesWithin(clustered, asked);
  const table = await session.table(job.source, clustered.features.settings);
  const crossed = columnNamed(table.columns, column);
  const items = categoriesOf(clustered, variableOf(table, crossed, session.task.report));
  const { categories, counts, agreement } = clustered.call(
    (core): NativeCrosstab =>
      core.crossTabulate(clustered.result, items, range, mostCrossedCategories),
  );
  const names = Array.from(categories, (code): string => items.names[code]!);
  const headings = [...names, "(other)", "(missing)"];
  const hasRows = (_: unknown, at: number): boolean => counts[at]! > 0;
  const line = (at: number): number[] =>
    [...counts.subarray(at * headings.length, (at + 1) * headings.length)].filter(hasRows);
  return {
    column,
    headings: headings.filter(hasRows),
    rows: Array.from({ length: range.count }, (_, place): Crosstab["rows"][number] => ({
      label: range.first + place,
      counts: line(place + 1),
    })),
    totals: line(0),
    valueCount: names.length,
    agreement,
  };
}

/** Columns of categories, best match first: those not clustered on, if there are any. */
export async function closestColumns(session: Session, job: Job): Promise<string[]> {
  const { call, features, result } = await session.clustered(job);
  const { columns } = await session.table(job.source, features.settings);
  const categorical = columns.filter(({ role }): boolean => role === "category");
  const chosen = new Set(features.names);
  const others = categorical.filter(({ name }): boolean => !chosen.has(name));
  const candidates = (others.length > 0 ? others : categorical).slice(0, mostColumnsMatched);
  const agreements = new Map<string, number>();
  for (const { name, codes, categories } of candidates) {
    const { agreement } = call(
      (core): NativeCrosstab =>
        core.crossTabulate(result, asItems(codes!, categories!), { first: 1, count: 0 }, 1),
    );
    agreements.set(name, agreement || 0);
  }
  return [...agreements.keys()].sort((a, b): number => agreements.get(b)! - agreements.get(a)!);
}

/** The rows that lie far from all others; the `most` that lie furthest are listed. */
export async function outliers(session: Session, job: Job, most: number): Promise<Outliers> {
  const { call, dataset, result } = await session.clustered(job);
  return handOver(call((core, run): Outliers => core.outliers(run, dataset, result, most)));
}
