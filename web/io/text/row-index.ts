import { CoppiceError } from "../../model/errors.js";
import { formatCount } from "../../model/format.js";
import { checkRowCount, limits } from "../../model/limits.js";
import type { Report } from "../../model/progress.js";
import { CellCursor, carriageReturn, lineFeed, quote, space } from "./cell-cursor.js";

/** Titles and totals may come on top of the most rows that a table can have. */
const spareRows = 1000;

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

/** Finds the next line end or quote, four bytes at a time. */
function createSkipper({ bytes, view }: CellCursor): (from: number) => number {
  const lastWord = bytes.length - 4;
  return (from: number): number => {
    for (let at = from; ; at++) {
      for (; at <= lastWord; at += 4) {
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
  };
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

/** Where each row starts. Blank rows, and rows of bare separators, are left out. */
export function indexRows(bytes: Uint8Array, separator: string, report: Report): Uint32Array {
  const cursor = new CellCursor(bytes, separator);
  const skip = createSkipper(cursor);
  let starts = new Uint32Array(1024);
  let count = 0;
  for (let at = 0, reported = 0; at < bytes.length; ) {
    const start = at;
    const first = bytes[start]!;
    at = skip(start);
    // Only a row with a quote, or one that may be blank, needs its cells found.
    if (bytes[at] === quote || first <= space || first === cursor.separator) {
      const isFilled = passRow(cursor, start);
      at = cursor.position;
      if (!isFilled) continue;
    } else at += bytes[at] === carriageReturn && bytes[at + 1] === lineFeed ? 2 : 1;

    if (count === starts.length) {
      checkRowCount(count - spareRows);
      const expected = Math.ceil(((count * bytes.length) / at) * 1.05);
      const most = limits.rows + spareRows + 1;
      const longer = new Uint32Array(Math.min(Math.max(expected, count + (count >> 2)), most));
      longer.set(starts);
      starts = longer;
    }
    starts[count++] = start;
    if (at - reported > 2 ** 22) {
      reported = at;
      report("Finding rows", at / bytes.length);
    }
  }
  return starts.subarray(0, count);
}
