import { plural, quoted, quotedList } from "./format.js";
import { columnRoles, type Reading, separatorNames, type Table } from "./table.js";

/** Such as "utf-8 text, comma between cells, decimal point, header on row 1". */
export function describeFormat(reading: Reading): string {
  const { format, encoding, separator, decimal, header, headerRow, baskets, sheet } = reading;
  const top = header ? `header on row ${headerRow}` : "no header";
  if (format === "xlsx") return `sheet ${quoted(sheet ?? "")} of a workbook, ${top}`;
  if (format !== "text") return format === "json" ? "JSON" : "Parquet";
  const marks = baskets ? "one basket a line" : decimal === "." ? "decimal point" : "decimal comma";
  return `${encoding} text, ${separatorNames[separator] ?? quoted(separator)} between cells, ${marks}, ${top}`;
}

/** Every decision about a file, a line each. `chosen` are the columns that are clustered on. */
export function describeReading(
  { rowCount, files, columns }: Table,
  chosen: readonly string[] = [],
): string[] {
  const { reading } = files[0]!;
  if (reading.baskets) return [`Read ${plural(rowCount, "basket")}: ${describeFormat(reading)}.`];
  const roles = columnRoles.flatMap((role): string[] => {
    const names = columns
      .filter((column): boolean => column.role === role)
      .map(({ name }): string => name);
    return names.length === 0 ? [] : [`  ${role}: ${quotedList(names, 8)}`];
  });
  return [
    `Read ${plural(rowCount, "row")} and ${plural(columns.length, "column")}: ${describeFormat(reading)}.`,
    ...roles,
    ...(chosen.length > 0 ? [`Clustering on ${quotedList(chosen, 8)}.`] : []),
  ];
}
