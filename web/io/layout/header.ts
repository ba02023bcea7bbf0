// Finds the header among titles, export details and units, by how each row differs from the body.
import { CoppiceError } from "../../model/errors.js";
import { quoted } from "../../model/format.js";
import { certainBits, doubtfulBits, headerBits } from "./numbered-header.js";
import { hasExcuses, labelBits } from "./row-labels.js";
import { type Body, kindOf, type Row, share } from "./sample.js";
import { isMostlyUnits, isSubheading, mayBeRecord } from "./subheadings.js";
import {
  isComment,
  isLabelledDetail,
  isOverlong,
  isProse,
  isSpacedApart,
  isTitle,
} from "./titles.js";

/** Indexes into the first rows. */
export interface Top {
  header: number | undefined;
  data: number;
}

const mostSubheadings = 3;

export function ambiguousTop({ cells }: Row, what: "the header" | "data"): CoppiceError {
  return new CoppiceError(
    "ambiguous-header",
    `${quoted(cells.filter(Boolean).join(" "))} could be a title or ${what}. Set the header row to the line on which the table starts.`,
  );
}

function countDistinct({ cells }: Row): number {
  return new Set(cells.filter(Boolean)).size;
}

/** Undefined if the row could as well be data. */
function isHeader(row: Row, next: Row | undefined, body: Body): boolean | undefined {
  const { values, words } = body.fit(row);
  const areExcuses = hasExcuses(row, body);
  if (next && areExcuses && values === 0) {
    const label = labelBits(row, [next, ...body.below(row)], body);
    const recurs = body.valued.some(
      (column): boolean => kindOf(row.cells[column]) === "word" && body.recursBelow(row, column),
    );
    if (label < 0) return false;
    if (label <= 4 && body.valued.length < body.usedWidth) return recurs ? false : undefined;
  }
  if (values === 0) return words > 0 || body.recurrence(row) < 0.5;
  const bits = headerBits(row, next, body);
  if (bits >= certainBits || (words > values && !areExcuses)) return true;
  // One stray word among numbers makes no header, and among fractions no number of them does.
  const cells = body.valued.map((column): string => row.cells[column] ?? "");
  const names = body.valued.filter(
    (column, i): boolean =>
      kindOf(cells[i]) === "word" && !/\d/.test(cells[i]!) && !body.recursBelow(row, column),
  );
  const hasFraction = cells.some((cell): boolean => /^-?\d+[.,]\d+$/.test(cell));
  if (names.length >= values && !hasFraction && !areExcuses) return true;
  return bits >= doubtfulBits ? undefined : false;
}

function opensWithHeader([row, next]: readonly Row[], body: Body): boolean {
  const verdict = isHeader(row!, next, body);
  if (verdict !== undefined) return verdict;
  throw new CoppiceError(
    "ambiguous-header",
    `${quoted(row!.cells.filter(Boolean).join(" "))} could be the header or a row of data. Turn the header on or off.`,
  );
}

/** Whether `next` names the columns better than `row`, which then only groups or introduces them. */
function isBetterHeader(row: Row, next: Row, body: Body): boolean {
  const { values, words } = body.fit(next);
  const rowHasValues = body.fit(row).values > 0;
  if (values > 0 || next.filled < row.filled || body.recurrence(next) > 0) return false;
  if (words < body.valued.length || (isMostlyUnits(next) && !rowHasValues)) return false;
  const gain = countDistinct(next) - countDistinct(row);
  if (body.valued.length === 0) {
    const bodyRepeats =
      body.rows.length > 10 &&
      share(body.rows, (other): boolean => body.recurrence(other) > 0.5) > 0.7;
    if (gain > 1) return bodyRepeats;
    if (!body.isUnlikeAnswers(next)) return false;
  }
  if (mayBeRecord(next, body)) return false;
  if (gain > (row.cells[0] ? 0 : 1) || isComment(row) || rowHasValues) return true;
  if (next.followsBlank && words > 1) return true;
  // In a narrow table a title is as wide as the header, and only its wording gives it away.
  const isSentence = /\s\S+\s/.test(row.cells[0]!) && !/\s/.test(next.cells[0]!);
  if (body.usedWidth <= 2 && (next.followsBlank || (words === body.usedWidth && isSentence))) {
    return true;
  }
  if (!row.gap || gain < 0) return false;
  if (!next.gap && row.cells.some((cell): boolean => cell.includes(" "))) return true;
  throw ambiguousTop(row, "the header");
}

/** Where the table begins, if export details that are no wider than it come first. */
function afterDetails(head: readonly Row[], body: Body): number {
  const corner = head[0]!.cells[0] ? 0 : 1;
  let [widest, dataRows] = [0, 0];
  for (const [index, row] of head.entries()) {
    const { values, words } = body.fit(row);
    const isWider = row.filled > widest + corner;
    const isApart = row.followsBlank
      ? isWider || (row.filled === widest && widest <= 2 && words > 0)
      : isWider && widest <= 2 && words > 0 && index > 1;
    const isNames = values === 0 && !isMostlyUnits(row) && !isTitle(row, head[index + 1], body);
    if (index > 0 && isApart && isNames && isHeader(row, head[index + 1], body)) return index;
    widest = Math.max(widest, row.filled);
    if (values > 0 && words === 0 && row.filled >= body.usedWidth && ++dataRows > 2) break;
  }
  return 0;
}

/** Among rows taken for titles, one that is a header after all. `rows` ends with the first of data. */
function findOddHeader(rows: readonly Row[], body: Body): number {
  const titles = rows.slice(0, -1);
  const last = titles.at(-1);
  const isNumPyHeader = last?.cells[0] === "#" && last.cells.length === body.width + 1;
  if (isNumPyHeader && !rows.at(-1)!.followsBlank) return titles.length - 1;
  return titles.findIndex(
    (row, index): boolean =>
      row.filled > 1 &&
      !isComment(row) &&
      !isLabelledDetail(row) &&
      !isProse(row, body) &&
      !rows[index + 1]!.followsBlank &&
      row.cells.every((cell): boolean => !cell || kindOf(cell) === "word") &&
      !!isHeader(row, rows[index + 1], body),
  );
}

function isSparseData(row: Row, body: Body): boolean {
  const { values, words } = body.fit(row);
  if (isProse(row, body)) return false;
  return words === 0 && (values > 0 || !row.cells[0] || body.recurrence(row) > 0);
}

function withSubheadings(head: readonly Row[], header: number, body: Body): Top {
  const end = Math.min(head.length, header + 1 + mostSubheadings);
  let data = header + 1;
  while (data < end && isSubheading(head[data]!, body)) data++;
  return { header, data };
}

/** `isPinned` means that the table starts on the first of the rows. */
export function findTop(
  head: readonly Row[],
  body: Body,
  hasHeader: boolean | undefined,
  isPinned: boolean,
): Top {
  if (isPinned) {
    return (hasHeader ?? opensWithHeader(head, body))
      ? withSubheadings(head, 0, body)
      : { header: undefined, data: 0 };
  }
  const first = afterDetails(head, body);
  const untitled = head.findIndex(
    (row, index): boolean => index >= first && !isTitle(row, head[index + 1], body),
  );
  let at = Math.max(untitled, first);
  while (at + 2 < head.length && isBetterHeader(head[at]!, head[at + 1]!, body)) at++;
  const row = head[at]!;
  if (hasHeader !== false) {
    if (
      hasHeader
        ? isHeader(row, head[at + 1], body) !== false
        : opensWithHeader(head.slice(at), body)
    ) {
      // Names with spaces in them would land on the wrong columns.
      const isTorn = row.gap === " " && !isComment(row) && isOverlong(row, body);
      if (isTorn && body.below(row).length > 0) throw ambiguousTop(row, "the header");
      return withSubheadings(head, at, body);
    }
    const odd = findOddHeader(head.slice(first, at + 1), body);
    if (odd >= 0) return { header: first + odd, data: first + odd + 1 };
  }
  const hasNewWord = row.cells.some(
    (cell, column): boolean => /\p{L}{3}/u.test(cell) && !body.recurs(row, column),
  );
  if (!hasHeader && hasNewWord && isSpacedApart(row, body) && body.below(row).length > 0)
    throw ambiguousTop(row, "data");
  while (at > first && isSparseData(head[at - 1]!, body)) at--;
  return hasHeader ? withSubheadings(head, at, body) : { header: undefined, data: at };
}
