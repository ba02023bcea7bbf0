import readXlsxFile, { type Sheet } from "read-excel-file/universal";
import { createNameFinder } from "../../model/column-names.js";
import { CoppiceError, type Notice } from "../../model/errors.js";
import { quoted, quotedList } from "../../model/format.js";
import type { ReadOptions } from "../../model/options.js";
import type { Report } from "../../model/progress.js";
import type { Delimited } from "../layout/lay-out.js";
import { RowWriter } from "./row-writer.js";

const frontMatter =
  /^(?:read ?me|notes?|info\w*|about|cover|contents?|meta ?data|legend|instructions?|codebook|summary)$/i;

function rowsWith({ data }: Sheet, cells: number): number {
  return data
    .slice(0, 200)
    .filter((row): boolean => row.filter((cell): boolean => cell !== null).length >= cells).length;
}

function chooseSheet(sheets: readonly Sheet[], wanted: string | undefined): Sheet {
  if (wanted === undefined) {
    const filled = sheets.filter((sheet): boolean => rowsWith(sheet, 1) > 0);
    const tables = filled.filter(
      (sheet): boolean => rowsWith(sheet, 2) > 3 || rowsWith(sheet, 1) > 30,
    );
    const sheet =
      tables.find(({ sheet: name }): boolean => !frontMatter.test(name)) ?? tables[0] ?? filled[0];
    if (sheet) return sheet;
    throw new CoppiceError("empty-file", "The workbook is empty.");
  }
  const names = sheets.map(({ sheet }): string => sheet);
  const sheet = sheets[createNameFinder(names)(wanted)] ?? sheets[+wanted - 1];
  if (sheet) return sheet;
  throw new CoppiceError(
    "unknown-sheet",
    `There is no sheet ${quoted(wanted)}. The sheets are ${quotedList(names, 12)}.`,
  );
}

/** A time is kept as a fraction of a day, which the library rounds down: 08:30 as 08:29:59.999. */
function rounded(cell: unknown): unknown {
  return cell instanceof Date && cell.getUTCMilliseconds() === 999 ? new Date(+cell + 1) : cell;
}

export async function readWorkbook(
  bytes: Uint8Array,
  options: ReadOptions,
  report: Report,
): Promise<Delimited> {
  report("Reading the workbook", 0);
  const all = await readXlsxFile(bytes as Uint8Array<ArrayBuffer>);
  const { sheet, data } = chooseSheet(all, options.sheet);
  const writer = new RowWriter();
  data.forEach((row, index): void => {
    if (index % 4096 === 0) report("Reading the workbook", index / data.length);
    writer.add(row.map(rounded));
  });
  const sheets = all
    .filter((each): boolean => rowsWith(each, 1) > 0)
    .map((each): string => each.sheet);
  const others = sheets.filter((name): boolean => name !== sheet);
  const message = `Sheet ${quoted(sheet)} was read. Set the sheet to read ${others.length > 1 ? "one of " : ""}${quotedList(others)} instead.`;
  const notices: Notice[] =
    others.length > 0 && options.sheet === undefined ? [{ code: "other-sheets", message }] : [];
  const known = { separator: ",", sheet, sheets };
  return {
    bytes: writer.finish(),
    pointColumns: writer.pointColumns,
    format: "xlsx",
    encoding: "utf-8",
    needsMark: true,
    known,
    notices,
  };
}
