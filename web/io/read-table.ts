import { createNameFinder, namesOf } from "../model/column-names.js";
import { CoppiceError } from "../model/errors.js";
import { checkFileSize } from "../model/limits.js";
import { type DataOptions, type ReadOptions, readParameters } from "../model/options.js";
import { pickValues } from "../model/parameters.js";
import type { Report } from "../model/progress.js";
import type { Table } from "../model/table.js";
import { blobBytes } from "./blob-bytes.js";
import { buildTable } from "./build-table.js";
import { toDelimited } from "./formats/to-delimited.js";
import { type Delimited, layOut } from "./layout/lay-out.js";
import { checkFirstBasket, unquotedLines } from "./layout/second-look.js";
import { countUnlabelledTotals } from "./layout/unlabelled-totals.js";

function readText(text: Delimited, options: ReadOptions, report: Report): Table {
  const file = layOut(text, options, report);
  const table = buildTable(file, [], report);
  if (options.headerRow === undefined && options.dataRow === undefined) checkFirstBasket(table);
  if ((options.footerRows ?? text.known?.footerRows) !== undefined) return table;
  const totals = countUnlabelledTotals(table);
  if (totals === 0) return table;
  const footerRows = file.reading.footerRows + totals;
  return buildTable(layOut(text, { ...options, footerRows }, report), [], report);
}

/** The lines within a file's cells as a table, unless they are just text with commas in it. */
function readInnerLines(
  text: Delimited,
  outer: Table,
  options: ReadOptions,
  report: Report,
): Table | undefined {
  const bytes = unquotedLines(outer.files[0]!);
  if (!bytes) return undefined;
  const isWhole = outer.files[0]!.headings.length === 1;
  try {
    const { sheet, sheets } = text.known ?? {};
    const known = sheet && sheets ? { sheet, sheets } : {};
    const table = readText({ ...text, bytes, known }, options, report);
    const isTable =
      table.baskets ||
      (isWhole && table.columns.length > 1 && table.files[0]!.reading.headerRow === 1);
    const message =
      "Cells that held several values were split at their separators. Set the separator to prevent that.";
    return isTable
      ? { ...table, notices: [{ code: "split-lines", message }, ...table.notices] }
      : undefined;
  } catch (thrown) {
    if (thrown instanceof CoppiceError && thrown.code !== "cancelled") return undefined;
    throw thrown;
  }
}

/** Reads a file of any supported format. Whatever `options` leaves out is worked out. The table may keep the bytes. */
export async function parseTable(
  file: Blob | Uint8Array,
  options: ReadOptions,
  report: Report,
): Promise<Table> {
  const given: ReadOptions = pickValues(readParameters, options);
  const bytes =
    file instanceof Blob
      ? await blobBytes(file, report)
      : new Uint8Array(file.buffer, file.byteOffset, file.length);
  checkFileSize(bytes.length);
  const text = await toDelimited(bytes, given, report);
  const table = readText(text, given, report);
  if (given.separator !== undefined || table.baskets) return table;
  return readInnerLines(text, table, given, report) ?? table;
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
  const find = createNameFinder(namesOf(own));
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
