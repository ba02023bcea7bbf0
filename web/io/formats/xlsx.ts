import { createNameFinder } from "../../model/column-names.js";
import { CoppiceError, type Notice } from "../../model/errors.js";
import { formatCount, plural, quoted, quotedList } from "../../model/format.js";
import type { ReadOptions } from "../../model/options.js";
import type { Report } from "../../model/progress.js";
import type { Delimited } from "../layout/lay-out.js";
import { RowWriter } from "./row-writer.js";
import { type Sheet, sheetsOf } from "./workbook.js";

const frontMatter =
  /^(?:read ?me|notes?|info\w*|about|cover|contents?|meta ?data|legend|instructions?|codebook|summary)$/i;

const glanceRows = 200;

/** Higher for a sheet that is more likely the data; 0 for an empty one. */
function rankOf({ name, isHidden, read }: Sheet): number {
  const widths = read(glanceRows).rows.flatMap((row): number => Object.keys(row).length);
  if (widths.length === 0) return 0;
  const isTable = widths.filter((width): boolean => width > 1).length > 3 || widths.length > 30;
  return 1 + (isTable ? 4 : 0) + (isHidden ? 0 : 2) + (frontMatter.test(name) ? 0 : 1);
}

function sheetNamed(sheets: readonly Sheet[], wanted: string): Sheet {
  const names = sheets.map(({ name }): string => name);
  const sheet = sheets[createNameFinder(names)(wanted)] ?? sheets[+wanted - 1];
  if (sheet) return sheet;
  throw new CoppiceError(
    "unknown-sheet",
    `There is no sheet ${quoted(wanted)}. The sheets are ${quotedList(names, 12)}.`,
  );
}

export function readWorkbook(
  parts: Readonly<Record<string, Uint8Array>>,
  { sheet: wanted }: ReadOptions,
  report: Report,
): Delimited {
  const all = sheetsOf(parts, report);
  const ranks = all.map(rankOf);
  const sheets = all.filter((_, at): boolean => ranks[at]! > 0).map(({ name }): string => name);
  if (sheets.length === 0) throw new CoppiceError("empty-file", "The workbook is empty.");
  const sheet =
    wanted === undefined ? all[ranks.indexOf(Math.max(...ranks))]! : sheetNamed(all, wanted);

  const { rows, unsaved } = sheet.read();
  const width = rows.reduce((most, { length }): number => Math.max(most, length), 0);
  const writer = new RowWriter();
  for (let at = 0; at < rows.length; at++) {
    if (at % 4096 === 0) report("Reading records", at / rows.length);
    writer.add(rows[at] ?? [], rows[at] ? width : 0);
  }
  const others = sheets.filter((name): boolean => name !== sheet.name);
  const message = `Sheet ${quoted(sheet.name)} was read. Set the sheet to read ${others.length > 1 ? "one of " : ""}${quotedList(others)} instead.`;
  const notices: Notice[] =
    others.length > 0 && wanted === undefined ? [{ code: "other-sheets", message }] : [];
  if (unsaved) {
    notices.push({
      code: "unsaved-formulas",
      message: `${plural(unsaved.count, "formula has", "formulas have")} no saved value, first in row ${formatCount(unsaved.row)}, column ${unsaved.column}. Such cells count as missing until the workbook is saved from a spreadsheet.`,
    });
  }
  return {
    bytes: writer.finish(),
    pointColumns: writer.pointColumns,
    format: "xlsx",
    encoding: "utf-8",
    needsMark: true,
    known: { separator: ",", sheet: sheet.name, sheets },
    notices,
  };
}
