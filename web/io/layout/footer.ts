// Rows that are not data, below the header: totals, notes, comments and the header over again.
import type { CellCursor } from "../text/cell-cursor.js";
import { type Body, isRule, kindOf, type Row, readRow, share } from "./sample.js";

const summary =
  /^(?:(?:grand|overall|column|sub)[ -]?)?(?:totals?|totale?s?|totaal|totalt|sum|summe|summa|suma|somme|soma|gesamt(?:summe|ergebnis)?|insgesamt|zwischensumme|razem|toplam|итого?|всего|合计|合計|总计|총계|합계|overall|mean|average|avg|median|mittelwert|durchschnitt|moyenne|promedio|min(?:imum)?|max(?:imum)?|count|std(?:ev)?|sd|std\.? dev\.?|standard deviation|n)(?: général| general| \(.*\)| result)?\s?:?$/iu;
const total = /^(?:grand |sub-?)?total\b|\btotal:?$/i;
const alsoNames = /^(?:min|max|sd|count|soma|suma|n)$/i;
const remark = /^(?:[#*†©]|(?:sources?|notes?|quelle|generated|exported|copyright)\b)/i;
/** What a chat, a database or DOS puts after the last row. */
const closing = /^(?:\p{Cc}+|```)$|^[([]?\d+ rows?\b/u;
const mostFooterRows = 30;

/** `above` is given for a row at the end, where means and the like can stand too. */
function isSummary(row: Row, body: Body, above?: Row): boolean {
  const words = row.cells.flatMap((cell, column): number[] =>
    kindOf(cell) === "word" ? [column] : [],
  );
  const [column] = words;
  if (column === undefined) return false;
  const label = row.cells[column]!;
  if (words.some((other): boolean => row.cells[other] !== label)) return false;
  // Where it is the only word that a row can have, "Average" or "Max" may be a row's own name.
  const standsOut = body.kinds[column] !== "word" || body.columnsOf("word").length > words.length;
  if (!above) {
    const isLoneTotal = /^total:?$/i.test(label) && (standsOut || !body.recurs(row, column));
    // A spreadsheet's subtotals and pivot tables write "North Total" below the rows of "North".
    const group = label.replace(total, "").trim();
    const isGroup = body.rows.some(({ cells }): boolean => cells[column] === group);
    const isTotal = isLoneTotal || ((standsOut || isGroup) && !body.recurs(row, column));
    return /^sub-?total/i.test(label) || (isTotal && total.test(label) && row.filled > 1);
  }
  const isSetOff = standsOut || row.followsBlank || summary.test(above.cells[column] ?? "");
  if (alsoNames.test(label) && !isSetOff) return false;
  if (body.recurs(row, column) && !total.test(label)) return false;
  return summary.test(label) || (standsOut && total.test(label));
}

function isNote(row: Row, body: Body): boolean {
  const [first = ""] = row.cells;
  if (
    body.valued.length === 0 &&
    row.filled > 1 &&
    row.cells.every((cell): boolean => kindOf(cell) !== "word")
  ) {
    return body.isUnlikeAnswers(row);
  }
  // Values with another separator between them are no note.
  if (
    kindOf(first) !== "word" ||
    /\d[;|\t]|[;|\t]\d|^[^\p{L}]*\d$/u.test(first) ||
    body.recurs(row, 0)
  )
    return false;
  if (body.usedWidth < 2) return body.kinds[0] !== "word" && remark.test(first);
  const isShort = row.filled === 1 || (row.filled < body.usedWidth && body.fit(row).values === 0);
  if (!isShort) return false;
  if (remark.test(first) || body.kinds[0] !== "word") return body.fit(row).values === 0;
  // Alone on its line, even a short phrase stands out from names that have fewer words.
  const wordCount = ({ cells }: Row): number => cells[0]!.split(" ").length;
  const mostWords = row.cells.length === 1 || row.followsBlank ? 1 : 3;
  const isAsLong = (other: Row): boolean => wordCount(other) >= Math.min(wordCount(row), 4);
  return row.filled === 1 && wordCount(row) > mostWords && share(body.rows, isAsLong) < 0.2;
}

/** How many of the last rows are totals or notes. */
export function countFooter(
  cursor: CellCursor,
  starts: Uint32Array,
  body: Body,
  areBaskets: boolean,
): number {
  let count = 0;
  while (count < Math.min(mostFooterRows, starts.length - 1)) {
    const row = readRow(cursor, starts[starts.length - 1 - count]!);
    const isRemark = areBaskets
      ? /^(?:source|note)s?:|^totals?(?::|$)/i.test(row.cells[0]!)
      : isSummary(row, body, readRow(cursor, starts[starts.length - 2 - count]!)) ||
        isNote(row, body);
    if (!isRemark && !closing.test(row.cells[0]!) && !isRule(row)) break;
    count++;
  }
  return count;
}

function mentionsTotal({ view }: CellCursor, start: number, end: number): boolean {
  const otal = 0x6f74616c;
  for (let at = start; at + 4 < end; at++)
    if ((view.getInt32(at) | 0x20202020) === otal) return true;
  return false;
}

function startsWith(bytes: Uint8Array, start: number, prefix: Uint8Array): boolean {
  for (let i = 0; i < prefix.length; i++) if (bytes[start + i] !== prefix[i]) return false;
  return true;
}

/**
 * The starts of comments, subtotals and repeats of the header. For speed only a row's first bytes
 * are tried, unless the table has a footer, which makes subtotals likely.
 */
export function findStrayRows(
  cursor: CellCursor,
  starts: Uint32Array,
  body: Body,
  header: Row | undefined,
  hasFooter: boolean,
): number[] {
  const { bytes } = cursor;
  const encoder = new TextEncoder();
  const prefixes = ["#", "Total", "TOTAL", "Subtotal", "Sub-total", '"Total', '"Subtotal'].map(
    (text): Uint8Array => encoder.encode(text),
  );
  if (header && (header.filled > 1 || body.valued.length > 0)) {
    cursor.row(header.start);
    const line = bytes.subarray(header.start, Math.max(cursor.end, header.start + 1));
    prefixes.push(line, Uint8Array.of(0xef, 0xbb, 0xbf));
  }
  const opens = new Uint8Array(256);
  for (const prefix of prefixes) opens[prefix[0]!] = 1;
  const names = header?.cells.join("\n");
  const isStray = (start: number): boolean => {
    const row = readRow(cursor, start);
    const isComment =
      /^#(?: |#|$)/.test(row.cells[0]!) &&
      (row.cells.length !== body.width || body.fit(row).words > 0);
    return isComment || row.cells.join("\n") === names || isSummary(row, body);
  };
  const stray: number[] = [];
  for (let index = 0; index < starts.length; index++) {
    const start = starts[index]!;
    const isSuspect =
      (opens[bytes[start]!] &&
        prefixes.some((prefix): boolean => startsWith(bytes, start, prefix))) ||
      (hasFooter && mentionsTotal(cursor, start, starts[index + 1] ?? bytes.length));
    if (isSuspect && isStray(start)) stray.push(start);
  }
  return stray;
}
