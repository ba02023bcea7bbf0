// Two tables in one file: neither may be passed over as a title, nor read as more rows of the other.
import { CoppiceError } from "../../model/errors.js";
import { formatCount } from "../../model/format.js";
import type { CellCursor } from "../text/cell-cursor.js";
import { lineAt } from "../text/row-index.js";
import { hasExcuses } from "./row-labels.js";
import { Body, followsBlank, kindOf, type Row, readRow } from "./sample.js";
import { isComment, isLabelledDetail } from "./titles.js";

/** A file with a blank line after each row is not searched to its end. */
const mostGaps = 20;
const glanceRows = 12;

/** The rows from one on, up to the next blank line and without the titles before them. */
function blockAt(cursor: CellCursor, starts: Uint32Array, from: number): Row[] {
  const rows: Row[] = [];
  for (const start of starts.subarray(from, from + glanceRows)) {
    const row = readRow(cursor, start);
    if (rows.length > 0 && row.followsBlank) break;
    if (rows.length > 0 || (row.filled > 1 && !isComment(row))) rows.push(row);
  }
  return rows;
}

/** Export details are pairs of a name and a value, and the values are of all kinds. */
function isTable(block: readonly Row[]): boolean {
  const rows = block.slice(1);
  const body = new Body(rows);
  const arePairs = body.usedWidth < 3 && body.kinds[0] === "word";
  const hasHeader = block[0] && body.fit(block[0]).values === 0;
  const isRecord = (row: Row): boolean =>
    row.filled > 1 &&
    !isComment(row) &&
    !isLabelledDetail(row) &&
    (body.fit(row).words === 0 || hasExcuses(row, body));
  const least = (body.valued.length > 0 ? 2 : 4) + (arePairs && !hasHeader ? 4 : 0);
  return rows.length >= least && !(arePairs && body.valued.length === 0) && rows.every(isRecord);
}

function startsTable(block: readonly Row[], header: Row | undefined): boolean {
  const [first, ...rows] = block;
  if (!first || first.cells.join() === header?.cells.join() || !isTable(block)) return false;
  const body = new Body(rows);
  const names = body.valued.filter((column): boolean => kindOf(first.cells[column]) === "word");
  return names.length * 2 > body.valued.length && !hasExcuses(first, body);
}

/** `all` are the file's rows, of which the first `titles` were passed over and `data` are read. */
export function checkOneTable(
  cursor: CellCursor,
  all: Uint32Array,
  titles: Uint32Array,
  header: Row | undefined,
  data: Uint32Array,
): void {
  function refuse(first: number, second: number): never {
    const line = (start: number): number => lineAt(cursor.bytes, start);
    let at = all.indexOf(second);
    while (!followsBlank(cursor, all[at]!) && readRow(cursor, all[at - 1]!).filled === 1) at--;
    throw new CoppiceError(
      "several-tables",
      `The file has a table on line ${formatCount(line(first))} and another on line ${formatCount(line(second))}. Set footer rows to ${all.length - at} to read the first, or the header row to ${line(second)} to read the second.`,
    );
  }
  const top = header?.start ?? data[0]!;
  titles.forEach((start, at): void => {
    const block = at === 0 || followsBlank(cursor, start) ? blockAt(cursor, titles, at) : [];
    if (block.length > 0 && isTable(block)) refuse(block[0]!.start, top);
  });
  for (let at = 1, gaps = 0; at < data.length && gaps < mostGaps; at++) {
    if (!followsBlank(cursor, data[at]!)) continue;
    gaps++;
    const block = blockAt(cursor, data, at);
    if (startsTable(block, header)) refuse(top, block[0]!.start);
  }
}
