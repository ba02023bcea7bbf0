import { createNameFinder } from "../model/column-names.js";
import { checkFileSize } from "../model/limits.js";
import { type DataOptions, type ReadOptions, readParameters } from "../model/options.js";
import { pickValues } from "../model/parameters.js";
import type { Report } from "../model/progress.js";
import type { Table } from "../model/table.js";
import { buildTable, checkFill } from "./build-table.js";
import { toDelimited } from "./formats/to-delimited.js";
import { layOut } from "./layout/lay-out.js";

/** Reads a file of any supported format. Whatever `options` leaves out is worked out. */
export async function parseTable(blob: Blob, options: ReadOptions, report: Report): Promise<Table> {
  const given: ReadOptions = pickValues(readParameters, options);
  checkFileSize(blob.size);
  report("Opening the file", 0);
  const text = await toDelimited(new Uint8Array(await blob.arrayBuffer()), given, report);
  const file = layOut(text, given, report);
  if (!file.items) checkFill(file);
  return buildTable(file, [], report);
}

const latest: WeakMap<Table, { key: string; table: Table }> = new WeakMap();

/**
 * The table as `options` needs it. Missing codes can change what a column is, and a column of names
 * has no codes until it is chosen, so for either the cells are read again.
 */
export function tableFor(
  table: Table,
  { missing = [], columns = [] }: DataOptions,
  report: Report,
): Table {
  const own = table.columns.filter(({ file }): boolean => file === 0);
  const find = createNameFinder(own.map(({ name }): string => name));
  const roles = (table.baskets ? [] : columns).flatMap((name): string[] => {
    const column = own[find(name)];
    return column && !column.numbers && !column.codes && !column.isAmbiguous
      ? [`${column.name}=category`]
      : [];
  });
  if (missing.length === 0 && roles.length === 0) return table;
  const key = JSON.stringify([missing, roles]);
  if (latest.get(table)?.key !== key) {
    const file = table.files[0]!;
    const reading = { ...file.reading, roles: [...file.reading.roles, ...roles] };
    const again = buildTable({ ...file, reading }, missing, report);
    const joined = table.columns.slice(own.length);
    latest.set(table, {
      key,
      table: { ...table, ...again, files: table.files, columns: [...again.columns, ...joined] },
    });
  }
  return latest.get(table)!.table;
}
