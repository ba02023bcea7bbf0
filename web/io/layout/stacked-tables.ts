// Two tables in one file: neither may be passed over as a title, nor read as more rows of the other.
import { CoppiceError } from "../../model/errors.js";
import { formatCount } from "../../model/format.js";
import { type CellCursor, carriageReturn } from "../text/cell-cursor.js";
import { lineAt } from "../text/row-index.js";
import { hasExcuses, labelBits } from "./row-labels.js";
import { Body, followsBlank, kindOf, type Row, readRow } from "./sample.js";
import { isComment, isLabelledDetail } from "./titles.js";

/** A file with a blank line after each row, or many words among its numbers, is not searched to its end. */
const mostBreaks = 20;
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

function isRecord(row: Row, body: Body): boolean {
  const fits = body.fit(row).words === 0 || hasExcuses(row, body);
  return fits && row.filled > 1 && !isComment(row) && !isLabelledDetail(row);
}

function isTable([first, ...rows]: readonly Row[]): boolean {
  const body = new Body(rows);
  if (rows.length < 2 || !rows.every((row): boolean => isRecord(row, body))) return false;
  if (body.kinds[0] !== "word" || body.valued.length > 1) return true;
  // Export details are a name and a value too, but few, and under no header.
  if (!body.kinds.includes("number")) return body.usedWidth > 2 && rows.length > 3;
  return rows.length > 4 || labelBits(first!, rows, body) > 0;
}

/** Whether rows among the data open with a header of their own. */
function startsTable(
  block: readonly Row[],
  header: Row | undefined,
  whole: Body,
  isApart: boolean,
): boolean {
  const [first, ...rows] = block;
  if (!first || first.cells.join() === header?.cells.join() || rows.length < 2) return false;
  const body = new Body(rows);
  if (body.valued.length === 0) return isTable(block) && whole.isUnlikeAnswers(first);
  // With no blank line before it, a header must be told from a row of stray words.
  const areNames =
    first.cells.every((cell): boolean => kindOf(cell) === "word") &&
    new Set(first.cells).size === first.filled &&
    labelBits(first, rows, body) > 4;
  if (!isApart && !areNames) return false;
  const names = body.valued.filter((column): boolean => kindOf(first.cells[column]) === "word");
  return (
    names.length * 2 > body.valued.length &&
    !hasExcuses(first, body) &&
    rows.every((row): boolean => isRecord(row, body))
  );
}

/** The rows that follow a blank line, or that end in a letter where the others end in a number. */
function breaks(cursor: CellCursor, starts: Uint32Array, endInNumbers: boolean): number[] {
  const { bytes, separator } = cursor;
  const [gaps, words]: [number[], number[]] = [[], []];
  for (let at = 1; at < starts.length; at++) {
    const end = starts[at]! - 2;
    const last = bytes[bytes[end] === carriageReturn ? end - 1 : end]!;
    if (last >= 48 && last <= 57) continue;
    if (last <= 64 || last === separator) {
      if (gaps.length < mostBreaks && followsBlank(cursor, starts[at]!)) gaps.push(at);
    } else if (endInNumbers && at > 1 && words.length < mostBreaks) words.push(at - 1);
  }
  return [...gaps, ...words];
}

/** `all` are the file's rows, of which the first `titles` were passed over and `data` are read. */
export function checkOneTable(
  cursor: CellCursor,
  all: Uint32Array,
  titles: Uint32Array,
  header: Row | undefined,
  data: Uint32Array,
  body: Body,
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
    if (isTable(block)) refuse(block[0]!.start, top);
  });
  for (const at of breaks(cursor, data, body.kinds.at(-1) === "number")) {
    const block = blockAt(cursor, data, at);
    if (startsTable(block, header, body, followsBlank(cursor, data[at]!)))
      refuse(top, block[0]!.start);
  }
}
