// Rows that are not data, below the header: totals, notes, comments and the header over again.
import type { CellCursor } from "../text/cell-cursor.js";
import { type Body, kindOf, type Row, readRow, share } from "./sample.js";

const summary =
  /^(?:(?:grand|overall|column|sub)[ -]?)?(?:totals?|totale?s?|totaal|totalt|sum|summe|summa|suma|somme|soma|gesamt(?:summe|ergebnis)?|insgesamt|zwischensumme|razem|toplam|итого?|всего|合计|合計|总计|총계|합계|mean|average|avg|median|mittelwert|durchschnitt|moyenne|promedio|min(?:imum)?|max(?:imum)?|count|std(?:ev)?|sd|std\.? dev\.?|standard deviation)(?: général| general| \(.*\)| result)?\s?:?$/iu;
const total = /^(?:grand |sub-?)?total\b|\btotal:?$/i;
const alsoNames = /^(?:min|max|sd|count|soma|suma)$/i;
const remark = /^(?:[#*†©]|(?:sources?|notes?|quelle|generated|exported|copyright)\b)/i;
/** What a chat, a database or DOS puts after the last row. */
const closing = /^(?:\p{Cc}+|```|\(\d+ rows?(?: affected)?\))$/u;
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
    const isLoneTotal = /^total:?$/i.test(label) && !body.recurs(row, column);
    return (
      /^sub-?total/i.test(label) ||
      ((standsOut || isLoneTotal) && total.test(label) && row.filled > 1)
    );
  }
  const isSetOff = standsOut || row.followsBlank || summary.test(above.cells[column] ?? "");
  if (alsoNames.test(label) && !isSetOff) return false;
  if (body.recurs(row, column) && !total.test(label)) return false;
  return summary.test(label) || (standsOut && total.test(label));
}

function isNote(row: Row, body: Body): boolean {
  const [first = ""] = row.cells;

  if (kindOf(first) !== "word" || body.recurs(row, 0)) return false;
  if (body.usedWidth < 2) return body.kinds[0] !== "word" && remark.test(first);
  const isShort = row.filled === 1 || (row.filled < body.usedWidth && body.fit(row).values === 0);
  if (!isShort) return false;
  if (remark.test(first) || body.kinds[0] !== "word") return body.fit(row).values === 0;
  const isSentence = (text: string = ""): boolean => text.split(" ").length > 3;
  return (
    row.filled === 1 &&
    (isSentence(first) || (row.followsBlank && first.includes(" "))) &&
    share(body.rows, ({ cells }): boolean => isSentence(cells[0])) < 0.2
  );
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
      ? /^(?:source|note|total)s?:/i.test(row.cells[0]!)
      : isSummary(row, body, readRow(cursor, starts[starts.length - 2 - count]!)) ||
        isNote(row, body);
    if (!isRemark && !closing.test(row.cells[0]!)) break;
    count++;
  }
  return count;
}

function startsWith(bytes: Uint8Array, start: number, prefix: Uint8Array): boolean {
  for (let i = 0; i < prefix.length; i++) if (bytes[start + i] !== prefix[i]) return false;
  return true;
}

/** The starts of comments, subtotals and repeats of the header. Only a row's first bytes are tried. */
export function findStrayRows(
  cursor: CellCursor,
  starts: Uint32Array,
  body: Body,
  header: Row | undefined,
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
    if (!prefixes.some((prefix): boolean => startsWith(bytes, start, prefix))) return false;
    const row = readRow(cursor, start);
    const isComment =
      /^#(?: |#|$)/.test(row.cells[0]!) &&
      (row.cells.length !== body.width || body.fit(row).words > 0);
    return isComment || row.cells.join("\n") === names || isSummary(row, body);
  };
  const stray: number[] = [];
  for (let index = 0; index < starts.length; index++) {
    const start = starts[index]!;
    if (opens[bytes[start]!] && isStray(start)) stray.push(start);
  }
  return stray;
}
