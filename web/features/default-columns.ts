// The columns that an expert would cluster on.

import type { Notice } from "../model/errors.js";
import { isNamed } from "../model/name-hints.js";
import type { Metric } from "../model/options.js";
import { type Column, isMeasurement } from "../model/table.js";
import { isBinary, isSmallCount, leftOut, needsNumbers, split } from "./column-traits.js";

export interface Chosen {
  columns: Column[];
  notices: Notice[];
}

/** A column with more categories than this is more a name than an answer. */
const mostCategories = 100;
/** Beside measurements, categories more often describe the rows than define them. */
const categoriesPerMeasurement = 3;

/** As `split`, but if no column passes the test, none is dropped. */
function preferring(
  columns: Column[],
  test: (column: Column) => boolean,
): [kept: Column[], dropped: Column[]] {
  return columns.some(test) ? split(columns, test) : [columns, []];
}

function isUsable({ role, numbers, missingCount }: Column, metric: Metric | undefined): boolean {
  if (role === "category") return !needsNumbers(metric);
  // An angle depends on a constant, though no other distance does.
  if (role === "constant") return metric === "cosine" && missingCount === 0 && !!numbers;
  return isMeasurement(role);
}

function place(usable: readonly Column[], metric: Metric | undefined): Chosen | undefined {
  const columns = ["latitude", "longitude"].flatMap(
    (wanted): Column | [] => usable.find(({ role }): boolean => role === wanted) ?? [],
  );
  if (columns.length < 2 || (metric ?? "haversine") !== "haversine") return undefined;
  const measures = usable.filter(({ role }): boolean => role === "number");
  const reason =
    "the rows are clustered by latitude and longitude. Choose the columns to use others.";
  return { columns, notices: leftOut(measures, "places-only", reason) };
}

function numbersOrCategories(
  usable: readonly Column[],
  rowCount: number,
  metric: Metric | undefined,
): Chosen {
  const [allNumbers, allCategories] = split(usable, (column): boolean => !!column.numbers);
  const [numbers, sparse] = preferring(
    allNumbers,
    ({ missingCount }): boolean => missingCount <= rowCount / 2,
  );
  const [categories] = preferring(
    allCategories,
    (column): boolean =>
      column.categories!.length <= mostCategories && !isNamed("identifier", column.name),
  );
  const notices = leftOut(sparse, "sparse-columns", "over half of the values are missing.");
  if (metric === "gower" || categories.length === 0) {
    return { columns: [...categories, ...numbers], notices };
  }
  if (metric === "hamming") {
    return {
      columns: [...categories, ...numbers.filter(({ range }): boolean => range!.isWhole)],
      notices,
    };
  }

  const [counts, measures] = split(numbers, isSmallCount);
  const areOutnumbered =
    categories.length > categoriesPerMeasurement * measures.length + counts.length;
  if (!areOutnumbered && (metric !== "jaccard" || numbers.every(isBinary))) {
    return { columns: numbers, notices };
  }
  const reason =
    "most columns are categories. Choose the columns, or the gower distance, to mix the two.";
  return {
    columns: [...categories, ...counts],
    notices: [...leftOut(measures, "categories-only", reason), ...notices],
  };
}

/** Rows that are all alike, or a lone column of counts or times, still have an answer. */
function lastResort(allowed: readonly Column[], metric: Metric | undefined): Column[] {
  const valued = allowed.filter(
    ({ numbers, codes }): boolean => !!numbers || (!!codes && !needsNumbers(metric)),
  );
  const [varying] = preferring(valued, ({ role }): boolean => role !== "constant");
  return varying.filter(
    ({ name, role }): boolean => role !== "identifier" || !isNamed("identifier", name),
  );
}

/** Those of `allowed` to cluster on, in their order. */
export function defaultColumns(
  allowed: readonly Column[],
  rowCount: number,
  metric: Metric | undefined,
): Chosen {
  const loci = allowed.filter(({ isLocus }): boolean => !!isLocus);
  if (loci.length > 0) return { columns: loci, notices: [] };
  const [usable, unusable] = split(allowed, (column): boolean => isUsable(column, metric));
  if (usable.length === 0) return { columns: lastResort(allowed, metric), notices: [] };

  const [free, labels] = preferring(usable, ({ name }): boolean => !isNamed("label", name));
  const serials = unusable.filter(
    ({ name, role, numbers }): boolean =>
      role === "identifier" && !!numbers && !isNamed("identifier", name),
  );
  const { columns, notices } = place(free, metric) ?? numbersOrCategories(free, rowCount, metric);
  const chosen = new Set(columns);
  return {
    columns: free.filter((column): boolean => chosen.has(column)),
    notices: [
      ...leftOut(
        labels,
        "label-columns",
        "known groups would decide the result. Choose the columns to include them.",
      ),
      ...leftOut(serials, "serial-columns", "the values look like row numbers or IDs."),
      ...notices,
    ],
  };
}
