import { uniqueName } from "../model/column-names.js";
import type { Notice } from "../model/errors.js";
import type { Exported, TableFormat } from "../model/exports.js";
import { quoted } from "../model/format.js";
import type { Report } from "../model/progress.js";
import type { ExtraColumn, Table } from "../model/table.js";
import { writeCsv } from "./write-csv.js";

/** The header's own cells; a column that had none, or was joined, goes by its name. */
function headingsOf({ columns, files }: Table): string[] {
  return columns.map(({ name, file, position }): string =>
    file === 0 && files[0]!.reading.header ? files[0]!.headings[position]! : name,
  );
}

/** Names for `extras` that none of `columns` has. */
export function namesBeside(
  columns: readonly { name: string }[],
  extras: readonly ExtraColumn[],
): { names: string[]; renamings: Notice[] } {
  const taken = new Map(columns.map(({ name }): [string, number] => [name, 1]));
  const renamings: Notice[] = [];
  const names = extras.map(({ name }): string => {
    const unique = uniqueName(name, taken);
    const message = `The table already has a column ${quoted(name)}, so the new one is ${quoted(unique)}.`;
    if (unique !== name) renamings.push({ code: "renamed-column", message });
    return unique;
  });
  return { names, renamings };
}

/** The table's cells as they came, in their order, with `extras` as further columns. */
export async function writeTable(
  table: Table,
  extras: readonly ExtraColumn[],
  format: TableFormat,
  report: Report,
): Promise<Exported> {
  const { names, renamings } = namesBeside(table.columns, extras);
  const whole = {
    ...table,
    columns: table.columns.filter(({ part }): boolean => part === undefined),
  };
  const write = format === "csv" ? writeCsv : (await import("./formats/write-xlsx.js")).writeXlsx;
  const { blob, notices } = await write(whole, [...headingsOf(whole), ...names], extras, report);
  return { blob, notices: [...renamings, ...notices] };
}
