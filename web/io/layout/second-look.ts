// Misreadings that show only once a file has been read.
import type { Table, TableFile } from "../../model/table.js";
import { CellCursor, lineFeed } from "../text/cell-cursor.js";
import { indexRows } from "../text/row-index.js";
import { listName } from "./basket-lines.js";
import { ambiguousTop } from "./header.js";
import { kindOf, readRow, share, spreadRows } from "./sample.js";

/** JSON's ["milk","tea"] or Python's ['milk', 'tea'] as cells in quotes. */
function withoutBrackets(cell: string): string {
  return /^\[(.*)\]$/.exec(cell)?.[1]?.replace(/(?<=^|, ?)'|'(?=,|$)/g, '"') ?? cell;
}

/**
 * A spreadsheet that expects another separator puts each line in one cell, and saves it in quotes.
 * A list of items beside its receipt's number looks the same. This gives the lines without the quotes.
 */
export function unquotedLines({
  bytes,
  reading,
  headings,
  rowStarts,
}: TableFile): Uint8Array | undefined {
  const width = headings.length;
  const areItems = listName.test(headings[width - 1]!);
  if (width > (areItems ? 2 : 1)) return undefined;
  const cursor = new CellCursor(bytes, reading.separator);
  const inner = spreadRows(cursor, rowStarts, 200).map(({ cells }): string | undefined =>
    kindOf(cells[width - 1]) === "word" ? /[,;|\t]/.exec(cells[width - 1]!)?.[0] : undefined,
  );
  if (share(inner, Boolean) < 0.5) return undefined;
  const separator = inner.find(Boolean);
  const lines = new Uint8Array(bytes.length);
  const encoder = new TextEncoder();
  let length = 0;
  for (const start of indexRows(bytes, reading.separator, (): void => {})) {
    const cells = cursor.row(start, width);
    const line = `${(areItems ? cells.map(withoutBrackets) : cells).join(separator)}\n`;
    length += encoder.encodeInto(line, lines.subarray(length)).written;
  }
  return lines[length - 1] === lineFeed ? lines.subarray(0, length) : undefined;
}

/** Where the first line alone shares no item with any other, it may well be a title. */
export function checkFirstBasket({ baskets, files, rowCount }: Table): void {
  const { bytes, reading, rowStarts } = files[0]!;
  if (!baskets || reading.header || rowCount < 20) return;
  const { offsets, items, names } = baskets;
  const counts = new Int32Array(names.length);
  for (const item of items) counts[item]!++;
  const isAlone = (row: number): boolean =>
    items.subarray(offsets[row], offsets[row + 1]).every((item): boolean => counts[item] === 1);
  if (isAlone(0) && !rowStarts.some((_, row): boolean => row > 0 && isAlone(row))) {
    throw ambiguousTop(readRow(new CellCursor(bytes, reading.separator), rowStarts[0]!), "data");
  }
}
