// Finds the header among titles, export details and units, by how each row differs from the body.
import { CoppiceError } from "../../model/errors.js";
import { quoted } from "../../model/format.js";
import { hasNumberedColumns } from "./numbered-header.js";
import { type Body, kindOf, type Row, share } from "./sample.js";

/** Indexes into the first rows. */
export interface Top {
  header: number | undefined;
  data: number;
}

const unit =
  /^(?:[([].*[)\]]|-+|units?|einheit|text|string|date|[ymd/.-]{6,10}|[%°‰$€£#].{0,3}|(?:[kcmµμn]?[mgls]|ft|in|lbs?|h|min)[23²³]?(?:\/.{1,4})?|deg(?:rees?)?|years?|days?|count)$/i;
/** Such as "approx 12" or "<0.5". */
const strayNumber = /(?:^|[ <>~])\d+(?:[.,]\d+)?$/;
const mostSubheadings = 3;

function filledCells(row: Row): string[] {
  return row.cells.filter(Boolean);
}

function isComment(row: Row | undefined): boolean {
  return /^(?:#(?![\da-f]{6}$|\d|n\/a)|\/\/|```)/i.test(row?.cells[0] ?? "");
}

function isLabelledDetail({ cells, filled }: Row): boolean {
  return filled <= 2 && cells[0]!.endsWith(":") && !cells[1]?.endsWith(":");
}

function isCapitalised(cell: string | undefined): boolean {
  return /^\p{Lu}/u.test(cell!);
}

/** A sentence cut at its spaces leaves pieces that are neither names nor values. */
function isProse(row: Row, body: Body): boolean {
  const hasComma = ({ cells }: Row): boolean =>
    cells.some((cell): boolean => /^\p{L}+,$/u.test(cell));
  if (row.gap !== " ") return false;
  if (hasComma(row)) return !body.below(row).some(hasComma);
  const { values, words } = body.fit(row);
  return (
    isCapitalised(row.cells[0]) &&
    values < words &&
    row.cells.some((cell): boolean => /^(?:of|for|the)$/.test(cell))
  );
}

function isTitle(row: Row, next: Row | undefined, body: Body): boolean {
  if (row.cells[0]!.startsWith("```") || isLabelledDetail(row) || isProse(row, body)) return true;
  const isAlone = !!next?.followsBlank;
  if (isComment(row) && (row.cells.length !== body.width || isComment(next) || isAlone)) {
    return true;
  }
  // A sentence that its spaces or commas cut into more cells than any row has.
  const isOverlong = body.rows.every(
    ({ cells, start }): boolean => start <= row.start || cells.length < row.reach,
  );
  if (
    next &&
    isOverlong &&
    (isAlone ||
      (body.fit(next).words > 0 && next.cells.length === body.width && !isMostlyUnits(next)))
  ) {
    return true;
  }
  // The header of pandas' index and one column is half blank.
  const hasCorner = row.cells[0] === "" && row.filled === body.usedWidth - 1;
  return row.filled < body.usedWidth * 0.6 && !(hasCorner && body.usedWidth === 2);
}

function isHeader(row: Row, body: Body): boolean {
  const { values, words } = body.fit(row);
  if (values === 0) return words > 0 || body.recurrence(row) < 0.5;
  // One stray word among numbers does not make a header.
  const names = body.valued.filter((column): boolean => {
    const cell = row.cells[column] ?? "";
    return kindOf(cell) === "word" && !/\d/.test(cell) && !body.recursBelow(row, column);
  });
  return words > values || names.length >= values || hasNumberedColumns(row, body);
}

function isMostlyUnits(row: Row): boolean {
  return share(filledCells(row), (cell): boolean => unit.test(cell)) > 0.5;
}

/** In a survey, no respondent gives many answers that nobody else does. */
function isUnlikeAnswers(row: Row, body: Body): boolean {
  const below = body.below(row);
  const questions = body
    .columnsOf("word")
    .filter(
      (column): boolean =>
        new Set(below.map(({ cells }): unknown => cells[column])).size * 6 < below.length,
    );
  return questions.filter((column): boolean => !!row.cells[column]).length >= 5;
}

/** Units, a rule of dashes, or the questions that survey tools put under the names. */
function isSubheading(row: Row, body: Body): boolean {
  const { values, words } = body.fit(row);
  if (values > 0 || body.below(row).length === 0) return false;
  if (
    /^[-=+|: ]*[-=]{3}[-=+|: ]*$/.test(row.cells.join("")) &&
    row.cells.some((cell): boolean => cell.length > 2)
  ) {
    return true;
  }
  const recurs = (cell: string, column: number): boolean =>
    kindOf(cell) !== "blank" && body.recursBelow(row, column);
  if (row.cells.some(recurs)) return false;

  const cellsIn = (columns: readonly number[]): string[] =>
    columns.map((column): string => row.cells[column] ?? "").filter(Boolean);
  const [overWords, overValues] = [cellsIn(body.columnsOf("word")), cellsIn(body.valued)];
  const areUnits = (cells: readonly string[]): boolean =>
    cells.every((cell): boolean => unit.test(cell));
  if (words === 0) {
    // A dash says that a column has no unit, unless the rows below use it for "no value".
    const isDash = (column: number): boolean =>
      row.cells[column] === "-" && !body.recursBelow(row, column);
    const isMarked =
      overWords.some((cell): boolean => /^[([]|^units?$/i.test(cell)) || body.valued.some(isDash);
    return (isMarked && areUnits(overWords) && areUnits(overValues)) || isUnlikeAnswers(row, body);
  }
  if (areUnits(overValues)) return true;
  if (overValues.some((cell): boolean => strayNumber.test(cell))) return false;
  // One word throughout, beside a name, is a row's way of saying that it has no values.
  const areDifferent = new Set(overValues).size > 1;
  return (
    areUnits(overWords) ||
    areDifferent ||
    isUnlikeAnswers(row, body) ||
    overValues[0]!.split(" ").length > 2
  );
}

/** Whether `next` names the columns better than `row`, which then only groups or introduces them. */
function isBetterHeader(row: Row, next: Row, body: Body): boolean {
  const { values, words } = body.fit(next);
  if (values > 0 || next.filled < row.filled || body.recurrence(next) > 0) return false;
  const gain = new Set(filledCells(next)).size - new Set(filledCells(row)).size;
  if (body.valued.length === 0) {
    const bodyRepeats =
      body.rows.length > 10 &&
      share(body.rows, (other): boolean => body.recurrence(other) > 0.5) > 0.7;
    return gain > 1 && bodyRepeats && !isMostlyUnits(next);
  }
  const mayBeData = body.valued.length === 1 && strayNumber.test(next.cells[body.valued[0]!] ?? "");
  if (
    words < body.valued.length ||
    mayBeData ||
    (isMostlyUnits(next) && body.fit(row).values === 0)
  ) {
    return false;
  }
  if (gain > (row.cells[0] ? 0 : 1) || isComment(row) || body.fit(row).values > 0) return true;
  if (next.followsBlank && words > 1) return true;
  // In a narrow table a title is as wide as the header, and only its wording gives it away.
  const isSentence = /\s\S+\s/.test(row.cells[0]!) && !/\s/.test(next.cells[0]!);
  if (body.usedWidth <= 2 && (next.followsBlank || (words === body.usedWidth && isSentence))) {
    return true;
  }
  // Under small-letter names, a capital is more likely a row's own name.
  const mayBeTitle =
    isCapitalised(row.cells[0]) || (row.gap === ", " && !next.cells.some(isCapitalised));
  if (!row.gap || !mayBeTitle || gain < 0) return false;
  if (!next.gap && row.cells.some((cell): boolean => cell.includes(" "))) return true;
  throw new CoppiceError(
    "ambiguous-header",
    `${quoted(row.cells.join(" "))} could be a title or the header. Set the header row.`,
  );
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
    if (index > 0 && isApart && isNames && isHeader(row, body)) return index;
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
      filledCells(row).every((cell): boolean => kindOf(cell) === "word") &&
      isHeader(row, body),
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
    return (hasHeader ?? isHeader(head[0]!, body))
      ? withSubheadings(head, 0, body)
      : { header: undefined, data: 0 };
  }
  const first = afterDetails(head, body);
  const untitled = head.findIndex(
    (row, index): boolean => index >= first && !isTitle(row, head[index + 1], body),
  );
  let at = Math.max(untitled, first);
  while (at + 2 < head.length && isBetterHeader(head[at]!, head[at + 1]!, body)) at++;
  if (hasHeader !== false) {
    if (isHeader(head[at]!, body)) return withSubheadings(head, at, body);
    const odd = findOddHeader(head.slice(first, at + 1), body);
    if (odd >= 0) return { header: first + odd, data: first + odd + 1 };
  }
  while (at > first && isSparseData(head[at - 1]!, body)) at--;
  return hasHeader ? withSubheadings(head, at, body) : { header: undefined, data: at };
}
