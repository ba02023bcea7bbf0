// Which columns to cluster on, as an expert would choose them.
import { createNameFinder, isNamed, unknownColumn } from "../model/column-names.js";
import { CoppiceError, type Notice } from "../model/errors.js";
import type { DataKind } from "../model/features.js";
import { quoted, quotedList } from "../model/format.js";
import type { DataOptions, Metric } from "../model/options.js";
import type { Column, Table } from "../model/table.js";

export interface Choice {
  /** In the order of the file; for distances, in the order of the rows. */
  columns: Column[];
  kind: DataKind;
  notices: Notice[];
}

/** A column with more categories than this is more a name than an answer. */
const mostCategories = 100;

export function namesOf(columns: readonly Column[]): string[] {
  return columns.map(({ name }): string => name);
}

/** Whether a distance is between positions, and so needs numbers. */
export function needsNumbers(metric: Metric | undefined): boolean {
  return !!metric && !["hamming", "jaccard", "gower"].includes(metric);
}

export function isBinary({ range }: Column): boolean {
  return !!range?.isWhole && range.min >= 0 && range.max <= 1;
}

/** Such as a rating or a number of legs, which is as much an answer as a measurement. */
function isSmallCount({ range }: Column): boolean {
  return !!range?.isWhole && range.max - range.min <= 12;
}

function isCoordinate({ role }: Column): boolean {
  return role === "latitude" || role === "longitude";
}

function named(table: Table, names: readonly string[]): Set<Column> {
  const all = namesOf(table.columns);
  const find = createNameFinder(all);
  return new Set(
    names.map((name): Column => {
      const column = table.columns[find(name)];
      if (!column) throw unknownColumn(name, all);
      return column;
    }),
  );
}

function leftOut(columns: readonly Column[], code: string, reason: string): Notice[] {
  if (columns.length === 0) return [];
  return [{ code, message: `Left out ${quotedList(namesOf(columns))}: ${reason}` }];
}

function kindOf(columns: readonly Column[], metric: Metric | undefined): DataKind {
  const categories = columns.filter(({ numbers }): boolean => !numbers);
  if (categories.length > 0 && categories.every(({ isLocus }): boolean => !!isLocus))
    return "alleles";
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

/** Of `columns`, those that pass `test`, or all if none does. */
function preferring(
  columns: Column[],
  test: (column: Column) => boolean,
): [kept: Column[], dropped: Column[]] {
  const kept = columns.filter(test);
  return kept.length === 0
    ? [columns, []]
    : [kept, columns.filter((column): boolean => !test(column))];
}

function byDefault(
  table: Table,
  allowed: Column[],
  metric: Metric | undefined,
): Omit<Choice, "kind"> {
  const loci = allowed.filter(({ isLocus }): boolean => !!isLocus);
  if (loci.length > 0) return { columns: loci, notices: [] };
  const usable = allowed.filter(
    (column): boolean =>
      column.role === "number" ||
      isCoordinate(column) ||
      (column.role === "category" && !needsNumbers(metric)) ||
      // An angle depends on a constant, though no other distance does.
      (column.role === "constant" &&
        metric === "cosine" &&
        column.missingCount === 0 &&
        !!column.numbers),
  );
  const [free, labels] = preferring(usable, ({ name }): boolean => !isNamed("label", name));
  const notices = leftOut(
    labels,
    "label-columns",
    "known groups would decide the result. Choose the columns to include them.",
  );
  // Any other numbers that stay out are a guess worth showing.
  const serials = allowed.filter(
    ({ name, role, numbers }): boolean =>
      role === "identifier" && !!numbers && !isNamed("identifier", name),
  );
  if (free.length > 0)
    notices.push(...leftOut(serials, "serial-columns", "the values look like row numbers or IDs."));
  const place = ["latitude", "longitude"].flatMap((role): Column[] =>
    free.filter((column): boolean => column.role === role).slice(0, 1),
  );
  if (place.length === 2 && (metric ?? "haversine") === "haversine") {
    const measures = free.filter(({ role }): boolean => role === "number");
    notices.push(
      ...leftOut(
        measures,
        "places-only",
        "the rows are clustered by latitude and longitude. Choose the columns to use others.",
      ),
    );
    return { columns: free.filter((column): boolean => place.includes(column)), notices };
  }

  const [numbers, sparse] = preferring(
    free.filter((column): boolean => !!column.numbers),
    ({ missingCount }): boolean => missingCount <= table.rowCount / 2,
  );
  const [categories] = preferring(
    free.filter((column): boolean => !column.numbers),
    ({ name, categories }): boolean =>
      categories!.length <= mostCategories && !isNamed("identifier", name),
  );
  const counts = numbers.filter(isSmallCount);
  // One measurement outweighs three categories, which more often describe rows than define them.
  const weight = 3 * (numbers.length - counts.length) + counts.length;
  let chosen = numbers;
  if (metric === "gower" || metric === "hamming") {
    chosen = [
      ...categories,
      ...(metric === "gower"
        ? numbers
        : numbers.filter(({ range }): boolean => range!.isWhole || categories.length === 0)),
    ];
  } else if (
    categories.length > weight ||
    (metric === "jaccard" && categories.length > 0 && !numbers.every(isBinary))
  ) {
    chosen = [...categories, ...counts];
    notices.push(
      ...leftOut(
        numbers.filter((column): boolean => !isSmallCount(column)),
        "categories-only",
        "most columns are categories. Choose the columns, or the gower distance, to mix the two.",
      ),
    );
  }
  notices.push(...leftOut(sparse, "sparse-columns", "over half of the values are missing."));
  const isChosen = new Set(chosen);
  return { columns: free.filter((column): boolean => isChosen.has(column)), notices };
}

function nothingToCluster(
  table: Table,
  allowed: readonly Column[],
  metric: Metric | undefined,
): CoppiceError {
  if (allowed.length === 0)
    return new CoppiceError("no-columns", "No column is chosen. Choose at least one.");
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

  const filled = allowed.filter(({ missingCount }): boolean => missingCount < table.rowCount);
  let { columns, notices } = wanted
    ? {
        columns: filled,
        notices: leftOut(
          allowed.filter(({ missingCount }): boolean => missingCount === table.rowCount),
          "blank-columns",
          "there are no values.",
        ),
      }
    : byDefault(table, filled, metric);
  if (columns.length === 0 && !wanted) {
    // Rows that are all alike, or a lone column of counts or times, still have an answer.
    const [varying] = preferring(
      filled.filter(
        ({ numbers, codes }): boolean => !!numbers || (!!codes && !needsNumbers(metric)),
      ),
      ({ role }): boolean => role !== "constant",
    );
    columns = varying.filter(
      ({ name, role }): boolean => role !== "identifier" || !isNamed("identifier", name),
    );
  }
  if (columns.length === 0) throw nothingToCluster(table, allowed, metric);
  for (const column of columns) checkUsable(column, metric);
  return { columns, kind: kindOf(columns, metric), notices };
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
