// From a laid-out file to typed columns.
import { CoppiceError, type Notice } from "../model/errors.js";
import { formatCount, plural } from "../model/format.js";
import type { Report } from "../model/progress.js";
import type { Column, DecimalMark, Table, TableFile } from "../model/table.js";
import { readBaskets } from "./columns/basket-items.js";
import { findOwnColumns, isSymmetric } from "./columns/distance-table.js";
import { MissingCodes } from "./columns/missing-cells.js";
import { type Scanned, scanColumns } from "./columns/scan-columns.js";
import { columnNames, typedColumns } from "./columns/typed-columns.js";
import { lineAt } from "./text/row-index.js";

const allelesNotice: Notice = {
  code: "allele-codes",
  message:
    "The columns were read as allele codes: each number is a name, and 0 and words such as LNF are missing. Give the role *=number to read them as measurements.",
};
const mostNoticesOfAKind = 5;

/** A thousand columns with the same fault make a few notices, not a thousand. */
function abridged(notices: readonly Notice[]): Notice[] {
  const counts = new Map<string, number>();
  const kept = notices.filter(({ code }): boolean => {
    counts.set(code, (counts.get(code) ?? 0) + 1);
    return counts.get(code)! <= mostNoticesOfAKind;
  });
  return kept.map((notice, index): Notice => {
    const more = counts.get(notice.code)! - mostNoticesOfAKind;
    const isLast = kept.findLastIndex(({ code }): boolean => code === notice.code) === index;
    return more > 0 && isLast
      ? {
          ...notice,
          message: `${notice.message} The same goes for ${plural(more, "more column")}.`,
        }
      : notice;
  });
}

function shortRowNotices(file: TableFile, { count, first }: Scanned["shortRows"]): Notice[] {
  if (count === 0 || file.reading.format !== "text") return [];
  const line = formatCount(lineAt(file.bytes, file.rowStarts[first]!));
  const message = `${plural(count, "row has", "rows have")} fewer cells than the table has columns, first on line ${line}. The last columns count as missing there.`;
  return [{ code: "short-rows", message }];
}

/** A wide header over very many short rows would take memory out of all proportion to the file. */
function checkFill({ bytes, headings, rowStarts }: TableFile): void {
  if (headings.length * rowStarts.length <= 4 * bytes.length + 2 ** 22) return;
  throw new CoppiceError(
    "ragged-row",
    `The table has ${plural(headings.length, "column")}, but most rows have far fewer cells. Set the separator, the header row or baskets.`,
  );
}

function basketTable(file: TableFile, missing: MissingCodes, report: Report): Table {
  const { baskets, width, notices } = readBaskets(file, missing, report);
  const { from, to } = file.items!;
  const headings = Array.from(
    { length: Math.max(width, file.headings.length) },
    (_, position): string => {
      const heading = file.headings[position] ?? "";
      if (position < from) return heading || "id";
      return position >= to || Number.isFinite(to) ? heading : `item${position - from + 1}`;
    },
  );
  const columns = columnNames(headings).map(
    (name, position): Column => ({
      name,
      role: position < from ? "identifier" : "text",
      missingCount: 0,
      file: 0,
      position,
    }),
  );
  const message = `Each line was read as a basket of items, ${formatCount(baskets.names.length)} different ones in all. Turn baskets off to read columns.`;
  return {
    rowCount: file.rowStarts.length,
    columns,
    baskets,
    files: [{ ...file, headings, marks: headings.map((): DecimalMark => file.reading.decimal) }],
    notices: [...file.notices, { code: "baskets", message }, ...notices],
  };
}

/** `missingCodes` are the user's own. */
export function buildTable(
  file: TableFile,
  missingCodes: readonly string[],
  report: Report,
): Table {
  const missing = new MissingCodes(missingCodes);
  if (file.items) return basketTable(file, missing, report);
  checkFill(file);
  const rowCount = file.rowStarts.length;
  const ownColumns = findOwnColumns(file);
  const scanned = scanColumns(file, report);
  const typed = typedColumns(file, scanned.columns, ownColumns, missing, report);

  // Separators that trail every row make no column.
  const isUsed = (heading: string, position: number): boolean =>
    position === 0 || !!heading || typed.columns[position]!.missingCount < rowCount;
  const width = file.headings.findLastIndex(isUsed) + 1;
  const columns = typed.columns.filter(({ position }): boolean => position < width);
  const square = ownColumns?.map((position): Column => typed.columns[position]!);
  return {
    rowCount,
    columns,
    files: [
      { ...file, headings: file.headings.slice(0, width), marks: file.marks.slice(0, width) },
    ],
    notices: [
      ...file.notices,
      ...shortRowNotices(file, scanned.shortRows),
      ...abridged(typed.notices),
      ...(columns.some(({ isLocus }): boolean => !!isLocus) ? [allelesNotice] : []),
    ],
    ...(square &&
      isSymmetric(square) && { distanceColumns: square.map(({ name }): string => name) }),
  };
}
