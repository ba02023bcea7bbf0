import { CoppiceError } from "../../model/errors.js";
import { formatCount } from "../../model/format.js";
import { checkRowCount, limits } from "../../model/limits.js";
import type { Report } from "../../model/progress.js";
import { CellCursor, carriageReturn, lineFeed, quote, space } from "./cell-cursor.js";

/** Titles and totals may come on top of the most rows that a table can have. */
const spareRows = 1000;
/** Rows between two reports. */
const batchRows = 2048;

function endsLine(bytes: Uint8Array, at: number): boolean {
  return bytes[at] === lineFeed || (bytes[at] === carriageReturn && bytes[at + 1] !== lineFeed);
}

/** The line, counted from 1, that holds `bytes[offset]`. */
export function lineAt(bytes: Uint8Array, offset: number): number {
  let line = 1;
  for (let at = 0; at < offset; at++) if (endsLine(bytes, at)) line++;
  return line;
}

export function offsetOfLine(bytes: Uint8Array, line: number): number {
  let at = 0;
  for (let passed = 1; passed < line && at < bytes.length; at++) if (endsLine(bytes, at)) passed++;
  return at;
}

/** The next line end or quote, sought four bytes at a time. */
function nextMark({ bytes, view, length }: CellCursor, from: number): number {
  for (let at = from; ; at++) {
    for (; at + 4 <= length; at += 4) {
      const word = view.getInt32(at, true);
      // The lowest bit set is that of the first byte no greater than a quote.
      const found = (word - 0x23232323) & ~word & 0x80808080;
      if (found === 0) continue;
      at += (31 - Math.clz32(found & -found)) >> 3;
      break;
    }
    const byte = bytes[at];
    if (byte === lineFeed || byte === carriageReturn || byte === quote) return at;
  }
}

/** Moves the cursor past a row, and tells whether any of its cells holds something. */
function passRow(cursor: CellCursor, start: number): boolean {
  let isFilled = false;
  cursor.position = start;
  for (let hasMore = true; hasMore; ) {
    hasMore = cursor.next();
    isFilled ||= cursor.end > cursor.start;
  }
  if (!cursor.hasOpenQuote) return isFilled;
  throw new CoppiceError(
    "open-quote",
    `Line ${formatCount(lineAt(cursor.bytes, start))} has a quotation mark that opens a cell and does not close it. Close it or remove it.`,
  );
}

/** Fills `starts` with the rows from the cursor on, and tells how many there were. */
function takeRows(cursor: CellCursor, starts: Uint32Array): number {
  const { bytes, length, separator } = cursor;
  let count = 0;
  while (cursor.position < length && count < starts.length) {
    const start = cursor.position;
    const first = bytes[start]!;
    const at = nextMark(cursor, start);
    // Only a row with a quote, or one that may be blank, needs its cells found.
    if (bytes[at] === quote || first <= space || first === separator) {
      if (!passRow(cursor, start)) continue;
    } else
      cursor.position = at + (bytes[at] === carriageReturn && bytes[at + 1] === lineFeed ? 2 : 1);
    starts[count++] = start;
  }
  return count;
}

/** Where each row starts. Blank rows, and rows of bare separators, are left out. */
export function indexRows(bytes: Uint8Array, separator: string, report: Report): Uint32Array {
  const cursor = new CellCursor(bytes, separator);
  let starts = new Uint32Array(0);
  let count = 0;
  while (cursor.position < bytes.length) {
    report("Finding rows", cursor.position / bytes.length);
    if (count === starts.length) {
      checkRowCount(count - spareRows);
      const expected = Math.ceil(((count * bytes.length) / (cursor.position + 1)) * 1.05);
      const most = limits.rows + spareRows + 1;
      const longer = new Uint32Array(
        Math.min(Math.max(expected, count + (count >> 2), batchRows), most),
      );
      longer.set(starts);
      starts = longer;
    }
    count += takeRows(cursor, starts.subarray(count, count + batchRows));
  }
  return starts.subarray(0, count);
}
