// From text to a file whose rows, header and marks are known.
import { CoppiceError, type Notice } from "../../model/errors.js";
import { formatCount, plural, quoted } from "../../model/format.js";
import { checkRowCount } from "../../model/limits.js";
import type { ReadOptions } from "../../model/options.js";
import type { Report } from "../../model/progress.js";
import type { Reading, TableFile } from "../../model/table.js";
import { CellCursor } from "../text/cell-cursor.js";
import { indexRows, lineAt, offsetOfLine } from "../text/row-index.js";
import type { Utf8Text } from "../text/utf8.js";
import { type BasketLayout, findBaskets } from "./basket-lines.js";
import { sniffMarks } from "./decimal-mark.js";
import { countFooter } from "./footer.js";
import { findTop, type Top } from "./header.js";
import { headingsOf } from "./headings.js";
import { Body, type Row, readRow, spreadRows } from "./sample.js";
import { declaredSeparator, parseSeparator, sniffSeparator } from "./separator.js";
import { checkOneTable } from "./stacked-tables.js";
import { findStrayRows } from "./stray-rows.js";
import { isRowCount } from "./titles.js";

/** A file of any format, as delimited text. */
export interface Delimited extends Utf8Text {
  format: Reading["format"];
  /** What the format itself settles. */
  known?: Partial<Reading>;
  /** In a typed format, the columns of true fractions. Numbers in the others may have been typed as text. */
  pointColumns?: ReadonlySet<number>;
}

/** Where the rows of each kind start. */
interface Parts {
  titles: Uint32Array;
  header: Row | undefined;
  subheadings: Uint32Array;
  data: Uint32Array;
  stray: number[];
  footer: Uint32Array;
  baskets: BasketLayout | undefined;
}

/** How far down a header is looked for, and how many cells a guess may rest on. */
const headRows = 100;
const sampleCells = 4000;

function fromLine(bytes: Uint8Array, starts: Uint32Array, line: number): Uint32Array {
  const offset = offsetOfLine(bytes, line);
  const index = starts.findIndex((start): boolean => start >= offset);
  if (index >= 0) return starts.subarray(index);
  throw new CoppiceError(
    "invalid-option",
    `The file has nothing on or below row ${formatCount(line)}.`,
  );
}

function readTop(
  cursor: CellCursor,
  all: Uint32Array,
  options: ReadOptions,
): Top & Pick<Parts, "baskets"> {
  const skipped = all.length < 2 ? 0 : Math.max(1, Math.min(all.length >> 2, headRows));
  const body = new Body(spreadRows(cursor, all.subarray(skipped), sampleCells));
  const headCount = Math.max(12, Math.min(headRows, Math.ceil(sampleCells / body.width)));
  const head = Array.from(all.subarray(0, headCount), (start): Row => readRow(cursor, start));
  const isPinned = options.headerRow !== undefined;
  const baskets = findBaskets(head, body, options, isPinned);
  if (!isPinned && !baskets && !options.header && isRowCount(head[0]!, body, all.length - 1)) {
    return { header: undefined, data: 1, baskets };
  }
  return { ...(baskets?.top ?? findTop(head, body, options.header, isPinned)), baskets };
}

function findParts(cursor: CellCursor, all: Uint32Array, options: ReadOptions): Parts {
  const { baskets, ...top } = readTop(
    cursor,
    all.subarray(0, Math.max(1, all.length - (options.footerRows ?? 0))),
    options,
  );
  const header = top.header === undefined ? undefined : readRow(cursor, all[top.header]!);
  const belowHeader = all.subarray(header ? top.header! + 1 : 0);
  const rest =
    options.dataRow === undefined
      ? all.subarray(top.data)
      : fromLine(cursor.bytes, belowHeader, options.dataRow);
  const mayBeData = rest.subarray(0, Math.max(0, rest.length - (options.footerRows ?? 0)));
  const body = new Body(spreadRows(cursor, mayBeData, sampleCells));
  const footerRows = options.footerRows ?? countFooter(cursor, rest, body, !!baskets);
  const kept = rest.subarray(0, Math.max(0, rest.length - footerRows));
  const stray = new Set(
    baskets || options.footerRows === 0
      ? []
      : findStrayRows(cursor, kept, body, header, footerRows > 0),
  );
  const titles = all.subarray(0, top.header ?? all.length - rest.length);
  if (
    !baskets &&
    options.dataRow === undefined &&
    options.footerRows === undefined &&
    kept.length > 0
  ) {
    checkOneTable(cursor, all, titles, header, kept, body);
  }
  return {
    titles,
    header,
    subheadings: belowHeader.subarray(0, header ? belowHeader.length - rest.length : 0),
    data: stray.size === 0 ? kept : kept.filter((start): boolean => !stray.has(start)),
    stray: [...stray],
    footer: rest.subarray(kept.length),
    baskets,
  };
}

function passedOver(cursor: CellCursor, { titles, subheadings, stray, footer }: Parts): Notice[] {
  const kinds: [starts: ArrayLike<number>, code: string, what: string][] = [
    [titles, "title-rows", "a title. Set the header row to change that"],
    [subheadings, "units-row", "part of the header. Set the first data row to change that"],
    [
      stray,
      "stray-rows",
      "a comment, a total or the header again. Set footer rows to 0 to keep all",
    ],
    [footer, "footer-rows", "totals or notes. Set footer rows to change that"],
  ];
  return kinds.flatMap(([starts, code, what]): Notice[] => {
    if (starts.length === 0) return [];
    const line = formatCount(lineAt(cursor.bytes, starts[0]!));
    const text = quoted(cursor.row(starts[0]!, 20).filter(Boolean).join(" "));
    const more = starts.length > 1 ? `and ${plural(starts.length - 1, "more line")} were` : "was";
    return [{ code, message: `Line ${line} (${text}) ${more} passed over as ${what}.` }];
  });
}

function checkHasRows({ header, data }: Parts): void {
  checkRowCount(data.length);
  if (data.length > 0) return;
  const names = quoted(header?.cells.filter(Boolean).join(", ") ?? "");
  throw new CoppiceError(
    "no-rows",
    `The file has ${header ? `a header (${names}) but ` : ""}no rows of data.`,
  );
}

export function layOut(text: Delimited, given: ReadOptions, report: Report): TableFile {
  const { bytes, format, encoding, needsMark, known = {} } = text;
  const options = { ...known, ...given };
  const declared = declaredSeparator(bytes);
  const chosen = given.separator === undefined ? declared : parseSeparator(given.separator);
  const separator = known.separator ?? chosen ?? sniffSeparator(bytes, given.decimal);
  const cursor = new CellCursor(bytes, separator);
  const all = indexRows(bytes, separator, report).subarray(declared ? 1 : 0);
  if (all.length === 0) throw new CoppiceError("empty-file", "The file is empty.");
  const parts = findParts(cursor, fromLine(bytes, all, options.headerRow ?? 1), options);
  checkHasRows(parts);

  const { header, data, baskets } = parts;
  const rows = baskets ? [] : spreadRows(cursor, data, 2 * sampleCells);
  const headings = baskets
    ? (header?.cells.slice(0, header.reach) ?? [])
    : headingsOf(cursor, header, rows);
  const { decimal, marks, notices } = sniffMarks(bytes, rows, headings.length, {
    separator,
    decimal: options.decimal,
    pointColumns: text.pointColumns,
  });
  const reading: Reading = {
    ...known,
    ...{ format, encoding, separator, decimal, header: !!header, baskets: !!baskets },
    headerRow: lineAt(bytes, header?.start ?? data[0]!),
    dataRow: lineAt(bytes, data[0]!),
    footerRows: parts.footer.length,
    roles: given.roles ?? [],
  };
  return {
    ...{ bytes, reading, rowStarts: data, headings, marks, needsMark },
    ...(baskets && { items: baskets.items }),
    notices: [...(text.notices ?? []), ...passedOver(cursor, parts), ...notices],
  };
}
