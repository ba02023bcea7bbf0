// One line for each cluster.
import type { Field, Value } from "../../export/fields.js";
import type { Notice } from "../../model/errors.js";
import { formatCount } from "../../model/format.js";
import type { Job } from "../../model/job.js";
import { type Column, isMeasurement } from "../../model/table.js";
import { describeTrait, isDistinctive } from "../../model/trait-words.js";
import { type Clustered, isTable, type Session } from "../../session/session.js";
import { profiles } from "../profiles.js";
import { momentsOf, numericColumns } from "../scores/columns.js";

const mostProfiled = 2000;
const mostTraits = 3;

/** Its `at` takes a label. */
function field(name: string, type: Field["type"], at: (label: number) => Value | undefined): Field {
  return { name, type, at: (label: number): Value => at(label) ?? "" };
}

function numberFields(clustered: Clustered, name: string): Field[] {
  const { centres, deviations } = momentsOf(clustered, name);
  return [
    field(`mean ${name}`, "number", (label): number => centres[label]!),
    field(`sd ${name}`, "number", (label): number => deviations[label]!),
  ];
}

function categoryFields({ call, result }: Clustered, { name, codes, categories }: Column): Field[] {
  const modes = call((core) => core.columnModes(result, codes!));
  return [
    field(
      `commonest ${name}`,
      "text",
      (label): Value | undefined => categories![modes.codes[label]!],
    ),
    field(`share ${name}`, "number", (label): number => modes.shares[label]!),
  ];
}

function columnFields(clustered: Clustered): Field[] {
  const { data, features, kind } = clustered;
  if (!isTable(data)) {
    return numericColumns(clustered).flatMap((name): Field[] => numberFields(clustered, name));
  }
  // The mean of allele codes, or of distances to one row, says nothing.
  const meaningless = new Set(kind === "alleles" || kind === "distances" ? features.names : []);
  return data.columns.flatMap((column): Field[] => {
    if (meaningless.has(column.name)) return [];
    if (column.role === "category") return categoryFields(clustered, column);
    return isMeasurement(column.role) ? numberFields(clustered, column.name) : [];
  });
}

/** Fields whose rows are the clusters in order, then the rows in none if there are any. */
export async function summary(
  session: Session,
  job: Job,
  names: ReadonlyMap<number, string> | undefined,
  rowName: ((row: number) => string) | undefined,
): Promise<{ fields: Field[]; rowCount: number; notices: Notice[] }> {
  const clustered = await session.clustered(job);
  const sizes = clustered.call((core): Int32Array => core.clusterSizes(clustered.result));
  const total = sizes.reduce((sum, size): number => sum + size);
  const described = await profiles(session, job, { first: 1, count: mostProfiled }, mostTraits);
  const typicalRow = (label: number, text: (row: number) => Value): Value | undefined =>
    described[label - 1] && text(described[label - 1]!.typicalRow);
  const traits = (label: number): string | undefined =>
    described[label - 1]?.traits
      .filter(isDistinctive)
      .map((trait): string => describeTrait(trait).headline)
      .join("; ");

  const byLabel = [
    field("cluster", "integer", (label): number => label),
    names?.size && field("cluster_name", "text", (label): Value | undefined => names.get(label)),
    field("size", "integer", (label): number => sizes[label]!),
    field("share", "number", (label): number => sizes[label]! / total),
    field("typical_row", "integer", (label) => typicalRow(label, (row): number => row + 1)),
    rowName && field("typical_row_name", "text", (label) => typicalRow(label, rowName)),
    field("traits", "text", traits),
    ...columnFields(clustered),
  ].filter((each): each is Field => !!each);
  const message = `Typical rows and traits are given for the ${formatCount(mostProfiled)} largest clusters.`;
  return {
    fields: byLabel.map(
      (each): Field => ({ ...each, at: (row: number): Value => each.at((row + 1) % sizes.length) }),
    ),
    rowCount: sizes[0] === 0 ? sizes.length - 1 : sizes.length,
    notices: sizes.length - 1 > mostProfiled ? [{ code: "profiles-limited", message }] : [],
  };
}
