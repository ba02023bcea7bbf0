// Which columns a job clusters on, and what they are when taken together.
import { namesOf, placesOf } from "../model/column-names.js";
import { CoppiceError } from "../model/errors.js";
import type { DataKind } from "../model/features.js";
import { quoted } from "../model/format.js";
import type { DataOptions, Metric } from "../model/options.js";
import type { Column, Table } from "../model/table.js";
import {
  isBinary,
  isSmallCount,
  leftOut,
  needsNumbers,
  noneChosen,
  split,
} from "./column-traits.js";
import { type Chosen, defaultColumns } from "./default-columns.js";

/** The columns are in the order of the file; for distances, in the order of the rows. */
export interface Choice extends Chosen {
  kind: DataKind;
}

function named({ columns }: Table, names: readonly string[]): Set<Column> {
  return new Set(placesOf(names, namesOf(columns)).map((place): Column => columns[place]!));
}

function dataKindOf(columns: readonly Column[], metric: Metric | undefined): DataKind {
  const categories = columns.filter(({ numbers }): boolean => !numbers);
  if (categories.length > 0 && categories.every(({ isLocus }): boolean => !!isLocus)) {
    return "alleles";
  }
  const numbers = columns.filter((column): boolean => !!column.numbers);
  if (needsNumbers(metric)) return "numeric";
  if (metric === "hamming") {
    const areCodes = columns.every(
      ({ range, categories }): boolean =>
        range?.isWhole ?? categories!.some((name): boolean => /^\d+$/.test(name)),
    );
    return areCodes ? "alleles" : "categorical";
  }
  if (categories.length === 0) {
    // Under jaccard, amounts say which items a row has. Codes are small, or never 0.
    const isCode = (column: Column): boolean =>
      isSmallCount(column) || (column.range!.isWhole && column.range!.min > 0);
    if (metric === "jaccard" && numbers.every(isCode)) return "categorical";
    const areAnswers =
      numbers.length > 3 &&
      numbers.every(isSmallCount) &&
      numbers.filter(isBinary).length >= 0.8 * numbers.length;
    return areAnswers ? "categorical" : "numeric";
  }
  return numbers.every(isSmallCount) && numbers.length < categories.length
    ? "categorical"
    : "mixed";
}

function nothingToCluster(
  table: Table,
  allowed: readonly Column[],
  metric: Metric | undefined,
): CoppiceError {
  if (allowed.length === 0) return noneChosen();
  const roles = table.columns
    .slice(0, 6)
    .map(({ name, role }): string => `${quoted(name)} (${role})`);
  const found = `The columns are ${roles.join(", ")}${table.columns.length > 6 ? " and more" : ""}.`;
  return needsNumbers(metric)
    ? new CoppiceError(
        "no-numeric-columns",
        `The ${metric} distance needs a column of numbers, and there is none. ${found}`,
      )
    : new CoppiceError(
        "no-columns",
        `There is no column of numbers or categories to cluster on. ${found} Check the separator, or choose columns or roles.`,
      );
}

function checkUsable(column: Column, metric: Metric | undefined): void {
  if (column.isAmbiguous) {
    throw new CoppiceError(
      "ambiguous-date",
      `In column ${quoted(column.name)} either the day or the month could come first. Write the dates as 2024-01-31, or leave the column out.`,
    );
  }
  if (column.numbers || (column.codes && !needsNumbers(metric))) return;
  throw new CoppiceError(
    "not-numeric",
    column.codes
      ? `Column ${quoted(column.name)} holds categories, and the ${metric} distance needs numbers. Leave it out, give it the role number, or use the gower distance.`
      : `Column ${quoted(column.name)} holds names or free text. Leave it out, or give it the role category.`,
  );
}

function distanceColumns(table: Table, allowed: Column[]): Column[] {
  if (table.distanceColumns) return [...named(table, table.distanceColumns)];
  const numeric = allowed.filter(({ numbers }): boolean => !!numbers);
  return numeric.length === table.rowCount
    ? numeric
    : numeric.filter(({ role }): boolean => role !== "identifier");
}

export function chooseColumns(table: Table, options: DataOptions): Choice {
  const { metric } = options;
  const excluded = named(table, options.exclude ?? []);
  const wanted = options.columns && named(table, options.columns);
  if (table.baskets) return { columns: [], kind: "baskets", notices: [] };
  const allowed = table.columns.filter(
    (column): boolean => !excluded.has(column) && (wanted ? wanted.has(column) : column.file === 0),
  );
  if (metric === "precomputed" || (table.distanceColumns && !metric && !wanted)) {
    const message =
      "The table is square and symmetric, with the same names on both axes, so it was read as distances. Choose another distance to read it as measurements.";
    const columns = distanceColumns(table, allowed);
    if (columns.length === 0) throw nothingToCluster(table, allowed, metric);
    return {
      columns,
      kind: "distances",
      notices: metric ? [] : [{ code: "distance-table", message }],
    };
  }

  const [filled, blank] = split(
    allowed,
    ({ missingCount }): boolean => missingCount < table.rowCount,
  );
  const { columns, notices } = wanted
    ? { columns: filled, notices: leftOut(blank, "blank-columns", "there are no values.") }
    : defaultColumns(filled, table.rowCount, metric);
  if (columns.length === 0) throw nothingToCluster(table, allowed, metric);
  for (const column of columns) checkUsable(column, metric);
  return { columns, kind: dataKindOf(columns, metric), notices };
}

/** The names of the chosen columns; none if the options leave nothing to cluster. */
export function chosenNames(table: Table, options: DataOptions): string[] {
  try {
    return namesOf(chooseColumns(table, options).columns);
  } catch (thrown) {
    if (thrown instanceof CoppiceError) return [];
    throw thrown;
  }
}
