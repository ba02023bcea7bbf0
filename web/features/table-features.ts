// Placeholder: numeric columns if there are several, else all columns as categories.
import type { DataKind, Features } from "../model/features.js";
import type { DataOptions, Metric } from "../model/options.js";
import type { Column, Table } from "../model/table.js";

function chosen(table: Table, options: DataOptions): Column[] {
  const allowed = table.columns.filter(
    ({ name }) => (options.columns?.includes(name) ?? true) && !options.exclude?.includes(name),
  );
  const numeric = allowed.filter((column) => column.numbers);
  return options.columns || numeric.length < 2 ? allowed : numeric;
}

/** What the columns that would be clustered are. Cheap: it is asked again at every re-cut. */
export function tableKind(table: Table, options: DataOptions): DataKind {
  return chosen(table, options).every((column) => column.numbers) ? "numeric" : "categorical";
}

/** `options.metric` is already the algorithm's own default, where it has one for this kind. */
export function tableFeatures(table: Table, options: DataOptions): Features {
  const columns = chosen(table, options);
  const numeric = tableKind(table, options) === "numeric";
  const metric: Metric = options.metric ?? (numeric ? "euclidean" : "gower");
  const values = new Float64Array(table.rowCount * columns.length);
  columns.forEach(({ numbers, codes }, j) => {
    for (let i = 0; i < table.rowCount; i++) {
      values[i * columns.length + j] = numbers?.[i] ?? (codes![i]! < 0 ? Number.NaN : codes![i]!);
    }
  });
  const names = columns.map(({ name }) => name);
  const scale = !options.scale || options.scale === "auto" ? "none" : options.scale;
  return {
    values,
    dimensions: columns.length,
    categorical: new Uint8Array(columns.length).fill(numeric ? 0 : 1),
    names,
    settings: { ...options, metric, scale, columns: names },
    notices: [],
  };
}
