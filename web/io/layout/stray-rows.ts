// The rows among the data that are not data: comments, subtotals and the header over again.
// Every row is tried, so only those whose bytes arouse suspicion are read.
import type { CellCursor } from "../text/cell-cursor.js";
import { isSubtotal } from "./footer.js";
import { type Body, type Row, readRow } from "./sample.js";

const openings = ["#", "Total", "TOTAL", "Subtotal", "Sub-total", '"Total', '"Subtotal'];

function mentionsTotal(view: DataView, start: number, end: number): boolean {
  const [otal, lowerCase] = [0x6f74616c, 0x20202020];
  for (let at = start; at + 4 < end; at++) {
    if ((view.getInt32(at) | lowerCase) === otal) return true;
  }
  return false;
}

function startsWithAny(bytes: Uint8Array, start: number, prefixes: readonly Uint8Array[]): boolean {
  return prefixes.some((prefix): boolean =>
    prefix.every((byte, i): boolean => bytes[start + i] === byte),
  );
}

function suspects(
  { bytes, view }: CellCursor,
  starts: Uint32Array,
  prefixes: readonly Uint8Array[],
  hasFooter: boolean,
): number[] {
  const opens = new Uint8Array(256);
  for (const prefix of prefixes) opens[prefix[0]!] = 1;
  const found: number[] = [];
  for (let index = 0; index < starts.length; index++) {
    const start = starts[index]!;
    if (
      (opens[bytes[start]!] && startsWithAny(bytes, start, prefixes)) ||
      (hasFooter && mentionsTotal(view, start, starts[index + 1] ?? bytes.length))
    ) {
      found.push(start);
    }
  }
  return found;
}

/** Where they start. A footer makes subtotals likely, so they are then looked for in every cell. */
export function findStrayRows(
  cursor: CellCursor,
  starts: Uint32Array,
  body: Body,
  header: Row | undefined,
  hasFooter: boolean,
): number[] {
  const prefixes: Uint8Array[] = openings.map((text): Uint8Array => new TextEncoder().encode(text));
  if (header && (header.filled > 1 || body.valued.length > 0)) {
    cursor.row(header.start);
    const line = cursor.bytes.subarray(header.start, Math.max(cursor.end, header.start + 1));
    // A file that was appended to another brings its byte-order mark.
    prefixes.push(line, Uint8Array.of(0xef, 0xbb, 0xbf));
  }
  const names = header?.cells.join("\n");
  return suspects(cursor, starts, prefixes, hasFooter).filter((start): boolean => {
    const row = readRow(cursor, start);
    const isComment =
      /^#(?: |#|$)/.test(row.cells[0]!) &&
      (row.cells.length !== body.width || body.fit(row).words > 0);
    return isComment || row.cells.join("\n") === names || isSubtotal(row, body);
  });
}
