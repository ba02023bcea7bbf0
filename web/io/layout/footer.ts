// The rows at the end that are not data: totals, statistics and notes.
import type { CellCursor } from "../text/cell-cursor.js";
import { type Body, isRule, kindOf, type Row, readRow, share } from "./sample.js";

const summary =
  /^(?:(?:grand|overall|column|sub)[ -]?)?(?:totals?|totale?s?|totaal|totalt|sum|summe|summa|suma|somme|soma|gesamt(?:summe|ergebnis)?|insgesamt|zwischensumme|razem|toplam|итого?|всего|合计|合計|总计|총계|합계|overall|mean|average|avg|median|mittelwert|durchschnitt|moyenne|promedio|min(?:imum)?|max(?:imum)?|count|std(?:ev)?|sd|std\.? dev\.?|standard deviation|n)(?: général| general| \(.*\)| result)?\s?:?$/iu;
const total = /^(?:grand |sub-?)?total\b|\btotal:?$/i;
const alsoNames = /^(?:min|max|sd|count|soma|suma|n)$/i;
const remark = /^(?:[#*†©]|(?:sources?|notes?|quelle|generated|exported|copyright)\b)/i;
/** What a chat, a database or DOS puts after the last row. */
const closing = /^(?:\p{Cc}+|```)$|^[([]?\d+ rows?\b/u;
/** Values with another separator between them. */
const otherwiseParted = /\d[;|\t]|[;|\t]\d|^\P{L}*\d$/u;
const mostFooterRows = 30;

/** The one word of a row that otherwise holds values, and whether a row of data would have more. */
function labelOf(
  row: Row,
  body: Body,
): { text: string; column: number; standsOut: boolean } | undefined {
  const words = row.cells.filter((cell): boolean => kindOf(cell) === "word");
  if (new Set(words).size !== 1) return undefined;
  const column = row.cells.indexOf(words[0]!);
  // Where it is the only word that a row can have, "Average" or "Max" may be a row's own name.
  const standsOut = body.kinds[column] !== "word" || body.columnsOf("word").length > words.length;
  return { text: words[0]!, column, standsOut };
}

/** A total among the rows of data. */
export function isSubtotal(row: Row, body: Body): boolean {
  const label = labelOf(row, body);
  if (!label) return false;
  const { text, column, standsOut } = label;
  if (/^sub-?total/i.test(text)) return true;
  if (row.filled < 2 || !total.test(text)) return false;
  // A pivot table writes "North Total" below the rows of "North".
  const group = text.replace(total, "").replace(":", "").trim();
  if (body.recurs(row, column)) return standsOut && !group;
  return standsOut || !group || body.rows.some(({ cells }): boolean => cells[column] === group);
}

/** A total at the end, where means and the like can stand too. */
function isSummary(row: Row, above: Row, body: Body): boolean {
  const label = labelOf(row, body);
  if (!label) return false;
  const { text, column, standsOut } = label;
  const isSetOff = standsOut || row.followsBlank || summary.test(above.cells[column] ?? "");
  if (alsoNames.test(text) && !isSetOff) return false;
  if (body.recurs(row, column) && !total.test(text)) return false;
  return summary.test(text) || (standsOut && total.test(text));
}

/** Counts below the answers of a survey. */
function isTally(row: Row, body: Body): boolean {
  const hasWord = row.cells.some((cell): boolean => kindOf(cell) === "word");
  return !hasWord && body.valued.length === 0 && body.isUnlikeAnswers(row);
}

function isNote(row: Row, body: Body): boolean {
  const [first = ""] = row.cells;
  if (kindOf(first) !== "word" || otherwiseParted.test(first) || body.recurs(row, 0)) return false;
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
      : isSummary(row, readRow(cursor, starts[starts.length - 2 - count]!), body) ||
        isTally(row, body) ||
        isNote(row, body);
    const isClosing = isRule(row) || (row.filled === 1 && closing.test(row.cells[0]!));
    if (!isRemark && !isClosing) break;
    count++;
  }
  return count;
}
