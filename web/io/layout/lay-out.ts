// From text to a file whose rows, header and marks are known.
import { CoppiceError, type Notice } from "../../model/errors.js";
import { formatCount, plural, quoted } from "../../model/format.js";
import { checkRowCount } from "../../model/limits.js";
import type { ReadOptions } from "../../model/options.js";
import type { Report } from "../../model/progress.js";
import type { Reading, TableFile } from "../../model/table.js";
import { tooManyCells } from "../columns/scan-columns.js";
import { CellCursor } from "../text/cell-cursor.js";
import { indexRows, lineAt, offsetOfLine } from "../text/row-index.js";
import type { Utf8Text } from "../text/utf8.js";
import { findBaskets } from "./basket-lines.js";
import { sniffMarks } from "./decimal-mark.js";
import { countFooter, findStrayRows } from "./footer.js";
import { findTop, type Top } from "./header.js";
import { Body, kindOf, type Row, readRow, spreadRows } from "./sample.js";
import { parseSeparator, sniffSeparator } from "./separator.js";

/** A file of any format, as delimited text. */
export interface Delimited extends Utf8Text {
  format: Reading["format"];
  /** What the format itself settles. */
  known?: Partial<Reading>;
  notices?: Notice[];
}

/** How far down a header is looked for, and how many cells a guess may rest on. */
const headRows = 100;
const sampleCells = 4000;

function declaredSeparator(bytes: Uint8Array): string | undefined {
  return /^"?sep=([,;|:\t ])"?[,;\t]*[\r\n]/i.exec(
    String.fromCharCode(...bytes.subarray(0, 200)),
  )?.[1];
}

function fromLine(bytes: Uint8Array, starts: Uint32Array, line: number): Uint32Array {
  const offset = offsetOfLine(bytes, line);
  const index = starts.findIndex((start): boolean => start >= offset);
  if (index >= 0) return starts.subarray(index);
  throw new CoppiceError(
    "invalid-option",
    `The file has nothing on or below row ${formatCount(line)}.`,
  );
}

function passedOver(
  cursor: CellCursor,
  starts: ArrayLike<number>,
  code: string,
  what: string,
): Notice[] {
  if (starts.length === 0) return [];
  const text = cursor.row(starts[0]!, 6).filter(Boolean).join(" ");
  const line = formatCount(lineAt(cursor.bytes, starts[0]!));
  const more = starts.length > 1 ? ` and ${plural(starts.length - 1, "more line")}` : "";
  return [
    {
      code,
      message: `Line ${line} (${quoted(text)})${more} ${more ? "were" : "was"} passed over as ${what}.`,
    },
  ];
}

/** R writes no name above its row names. */
function hasRowNames(header: Row, rows: readonly Row[]): boolean {
  const firsts = rows.map(({ cells }): string => cells[0]!);
  const isRising = firsts.every(
    (cell, i): boolean => /^\d+$/.test(cell) && +cell > +(firsts[i - 1] ?? 0),
  );
  return (
    rows.every(({ cells }): boolean => cells.length === header.cells.length + 1) &&
    rows.some(({ reach }): boolean => reach > header.cells.length) &&
    new Set(firsts).size === rows.length &&
    ((isRising && firsts[0] === "1") || firsts.every((cell): boolean => kindOf(cell) === "word"))
  );
}

function headingsOf(cursor: CellCursor, header: Row | undefined, rows: readonly Row[]): string[] {
  const reach = Math.max(1, ...rows.map((row): number => row.reach));
  if (!header) {
    const { width } = new Body(rows);
    return new Array(Math.min(reach, Math.max(width, rows[0]?.cells.length ?? 1))).fill("");
  }
  const names = cursor.row(header.start, header.cells.length);
  if (names[0] === "#" && cursor.separator === 32 && reach < names.length) names.shift();
  else if (rows.length > 0 && hasRowNames(header, rows)) names.unshift("");
  else if (/^# ./.test(names[0]!)) names[0] = names[0]!.replace(/^# (?!of )/, "");
  const wide = rows.find((row): boolean => row.reach > names.length);
  if (wide) throw tooManyCells(cursor, wide.start, wide.reach, names.length);
  return names.slice(0, Math.max(reach, names.findLastIndex(Boolean) + 1));
}

function withoutIndexes(starts: Uint32Array, indexes: readonly number[]): Uint32Array {
  let next = 0;
  return indexes.length === 0
    ? starts
    : starts.filter((_, index): boolean => index !== indexes[next] || !++next);
}

export function layOut(text: Delimited, given: ReadOptions, report: Report): TableFile {
  const { bytes, known = {} } = text;
  const options = { ...known, ...given };
  const declared = declaredSeparator(bytes);
  const separator =
    known.separator ??
    (given.separator === undefined
      ? (declared ?? sniffSeparator(bytes))
      : parseSeparator(given.separator));
  const cursor = new CellCursor(bytes, separator);
  let all = indexRows(bytes, separator, report).subarray(declared ? 1 : 0);
  if (all.length === 0) throw new CoppiceError("empty-file", "The file is empty.");
  if (options.headerRow !== undefined) all = fromLine(bytes, all, options.headerRow);

  const skipped = all.length < 2 ? 0 : Math.max(1, Math.min(all.length >> 2, headRows));
  const body = new Body(spreadRows(cursor, all.subarray(skipped), sampleCells));
  const headCount = Math.max(12, Math.min(headRows, Math.ceil((5 * sampleCells) / body.width)));
  const head = Array.from(all.subarray(0, headCount), (start): Row => readRow(cursor, start));
  const firstLine =
    options.headerRow === undefined &&
    head[1]?.followsBlank &&
    head[0]!.filled === 1 &&
    !head[2]?.followsBlank &&
    /\s\S+\s/.test(head[0]!.cells[0]!)
      ? 1
      : 0;
  const baskets = findBaskets(
    head[firstLine]!,
    body.rows.filter(({ start }): boolean => start > all[firstLine]!),
    options.baskets,
    options.header,
  );
  const top: Top = baskets
    ? {
        header: baskets.hasHeader ? firstLine : undefined,
        data: firstLine + (baskets.hasHeader ? 1 : 0),
      }
    : findTop(head, body, options.header, options.headerRow !== undefined);
  const header = top.header === undefined ? undefined : head[top.header];
  const tableStart = top.header ?? top.data;

  let starts =
    options.dataRow === undefined
      ? all.subarray(top.data)
      : fromLine(bytes, all.subarray(header ? tableStart + 1 : 0), options.dataRow);
  const data = all.length - starts.length;
  const footerRows = Math.min(
    options.footerRows ?? (baskets ? 0 : countFooter(cursor, starts, body)),
    starts.length,
  );
  const footer = starts.subarray(starts.length - footerRows);
  starts = starts.subarray(0, starts.length - footerRows);
  const stray =
    baskets || options.footerRows === 0 ? [] : findStrayRows(cursor, starts, body, header);
  const notices = [
    ...(text.notices ?? []),
    ...passedOver(
      cursor,
      all.subarray(0, Math.min(tableStart, data)),
      "title-rows",
      "a title; set the header row to change that",
    ),
    ...passedOver(
      cursor,
      all.subarray(tableStart + 1, header ? data : 0),
      "units-row",
      "part of the header; set the first data row to change that",
    ),
    ...passedOver(
      cursor,
      stray.map((index): number => starts[index]!),
      "stray-rows",
      "a comment, a subtotal or the header again; set footer rows to 0 to keep every row",
    ),
    ...passedOver(cursor, footer, "footer-rows", "totals or notes; set footer rows to change that"),
  ];
  starts = withoutIndexes(starts, stray);
  checkRowCount(starts.length);
  if (starts.length === 0) throw noRows(header ?? head[0]!);

  const rows = spreadRows(cursor, starts, 2 * sampleCells);
  const headings = baskets
    ? header
      ? cursor.row(header.start, header.reach)
      : []
    : headingsOf(cursor, header, rows);
  const {
    decimal,
    marks,
    notices: doubts,
  } = sniffMarks(bytes, baskets ? [] : rows, headings.length, separator, options.decimal);
  const reading: Reading = {
    ...known,
    format: text.format,
    encoding: text.encoding,
    separator,
    decimal,
    header: !!header,
    baskets: !!baskets,
    headerRow: lineAt(bytes, all[tableStart]!),
    dataRow: lineAt(bytes, starts[0]!),
    footerRows,
    roles: given.roles ?? [],
  };
  const file = {
    bytes,
    reading,
    rowStarts: starts,
    headings,
    marks,
    needsMark: text.needsMark,
    notices: [...notices, ...doubts],
  };
  return baskets
    ? { ...file, items: { from: baskets.from, to: baskets.to ?? Number.POSITIVE_INFINITY } }
    : file;
}

function noRows({ cells }: Row): CoppiceError {
  return new CoppiceError(
    "no-rows",
    `The file has a header (${quoted(cells.filter(Boolean).join(", "))}) but no rows of data.`,
  );
}
