// Finds the header among titles, export details and units, by how each row differs from the body.
import { isMissingNumber } from "../columns/missing-cells.js";
import { type Body, kindOf, type Row, share } from "./sample.js";

/** Indexes into the first rows. */
export interface Top {
  header: number | undefined;
  data: number;
}

const unit =
  /^(?:[([].*[)\]]|:?-+:?|units?|einheit|text|string|date|[ymd/.-]{6,10}|[%°‰$€£#].{0,3}|[kcmµμn]?[mgls][23²³]?(?:\/.{1,4})?|deg(?:rees?)?|years?|days?|count)$/i;

function distinctCells(row: Row): number {
  return new Set(row.cells.filter(Boolean)).size;
}

function isComment(row: Row): boolean {
  return /^(?:#|\/\/|```)/.test(row.cells[0]!);
}

function isTitle(row: Row, body: Body): boolean {
  if (row.cells[0]!.startsWith("```")) return true;
  if (isComment(row) && row.cells.length !== body.width) return true;
  if (row.filled < body.usedWidth * 0.6 && (row.filled > 1 || !!row.cells[0] || body.usedWidth > 2))
    return true;
  return row.filled <= 2 && row.cells[0]!.endsWith(":") && !row.cells[1]?.endsWith(":");
}

/** Numbers name columns too: years, wavelengths, the 0, 1, 2 of pandas, or the rows' own names. */
function hasNumberedColumns(row: Row, body: Body): boolean {
  const columns = body
    .columnsOf("number")
    .filter((column): boolean => kindOf(row.cells[column]) === "number");
  const others = body.rows.filter((other): boolean => other.start > row.start);
  const numbersOf = ({ cells }: Row): number[] => columns.map((column): number => +cells[column]!);
  const numbers = numbersOf(row);
  if (others.length === 0 || numbers.length === 0) return false;
  const isYear = (value: number): boolean =>
    Number.isInteger(value) && value >= 1800 && value <= 2100;
  const isRising = (values: number[]): boolean =>
    values.every(
      (value, i): boolean => i === 0 || (value - values[i - 1]!) * (values[1]! - values[0]!) > 0,
    );
  const isEven = (values: number[]): boolean => {
    const step = values[1]! - values[0]!;
    return (
      isRising(values) &&
      values.every(
        (value, i): boolean =>
          i === 0 || Math.abs(value - values[i - 1]! - step) <= Math.abs(step) * 1e-3,
      )
    );
  };
  const below = others.map(numbersOf);
  if (numbers.length > 1 && numbers.every(isYear) && isRising(numbers)) {
    return share(below, (values): boolean => values.every(isYear)) < 0.2;
  }
  const hasCorner = row.cells[0] === "" && others.every(({ cells }): boolean => !!cells[0]);
  if (
    hasCorner &&
    numbers.length > 1 &&
    others.length <= numbers.length &&
    others.every(({ cells }): boolean => row.cells.includes(cells[0]!))
  )
    return true;
  if (numbers.length < 2 || !isEven(numbers) || (numbers.length > 2 && share(below, isEven) > 0.2))
    return false;
  const isCount = row.cells[columns[0]!] === "0" && row.cells[columns[1]!] === "1";
  const fractional = share(others, ({ cells }): boolean =>
    columns.every((column): boolean => /[.,]/.test(cells[column] ?? "")),
  );
  const isBare = columns.every((column): boolean => /^\d+$/.test(row.cells[column]!));
  return (
    (isCount && (hasCorner || (fractional > 0.9 && others.length > 8))) ||
    (numbers.length > 2 && isBare && fractional > 0.9) ||
    numbers.length > 7
  );
}

function isHeader(row: Row, body: Body): boolean {
  const { values, words } = body.fit(row);
  if (values === 0) return words > 0 || body.recurrence(row) < 0.5;
  // One stray word among numbers, as in "approx 12", does not make a header.
  const names = body.valued.filter(
    (column): boolean =>
      /^\D+$/.test(row.cells[column] ?? "") &&
      !body.recurs(row, column) &&
      !isMissingNumber(row.cells[column]!),
  );
  return words > values || names.length >= values || hasNumberedColumns(row, body);
}

/** Units, a rule of dashes, or the questions that survey tools put under the names. */
function isSubheading(row: Row, body: Body): boolean {
  const { values, words } = body.fit(row);
  if (values > 0 || body.rows.every((other): boolean => other.start <= row.start)) return false;
  if (
    row.cells.every((cell): boolean => /^:?[-=]{3,}:?$|^[-=+|]*$/.test(cell)) &&
    /[-=]{3}/.test(row.cells.join())
  )
    return true;
  if (
    body.kinds.some(
      (_, column): boolean => body.recurs(row, column) && kindOf(row.cells[column]) !== "blank",
    )
  )
    return false;
  const labels = body
    .columnsOf("word")
    .map((column): string => row.cells[column] ?? "")
    .filter(Boolean);
  const areUnits = labels.every((cell): boolean => unit.test(cell));
  if (body.valued.length === 0)
    return areUnits && labels.some((cell): boolean => /^[([]/.test(cell));
  const hasStrayNumber = body.valued.some((column): boolean =>
    /(?:^|[ <>~])\d+(?:[.,]\d+)?$/.test(row.cells[column] ?? ""),
  );
  const allUnits = body.valued.every((column): boolean => unit.test(row.cells[column] || "-"));
  return (
    words > 0 &&
    (allUnits || !hasStrayNumber) &&
    (areUnits || allUnits || words > 1 || (body.recurrence(row) === 0 && labels.length > 3))
  );
}

/** Whether `next` names the columns better than `row`, which then only groups or introduces them. */
function isBetterHeader(row: Row, next: Row, body: Body): boolean {
  const { values, words } = body.fit(next);
  if (values > 0 || next.filled < row.filled || body.recurrence(next) > 0) return false;
  if (share(next.cells.filter(Boolean), (cell): boolean => unit.test(cell)) > 0.5) return false;
  if (body.valued.length === 0) {
    const repeats = share(body.rows, (other): boolean => body.recurrence(other) > 0.5) > 0.9;
    return (
      distinctCells(next) > distinctCells(row) + 1 &&
      distinctCells(next) === next.filled &&
      repeats &&
      body.rows.length > 10
    );
  }
  if (
    words < body.valued.length ||
    next.cells.some(
      (cell): boolean => /[ <>~]\d+(?:[.,]\d+)?$/.test(cell) && body.valued.length === 1,
    )
  )
    return false;
  if (distinctCells(next) > distinctCells(row) + (row.cells[0] ? 0 : 1) || isComment(row))
    return true;
  return (
    body.usedWidth <= 2 &&
    (next.followsBlank ||
      body.fit(row).values > 0 ||
      (words === body.usedWidth && /\s\S+\s/.test(row.cells[0]!) && !/\s/.test(next.cells[0]!)))
  );
}

/** Where the table begins, if a blank line parts it from details that are narrower than it. */
function afterDetails(head: readonly Row[], body: Body): number {
  let widest = 0;
  let dataRows = 0;
  for (const [index, row] of head.entries()) {
    const { values, words } = body.fit(row);
    const isWider =
      row.filled > widest + (head[0]!.cells[0] ? 0 : 1) ||
      (row.filled === widest && widest <= 2 && words > 0);
    if (
      index > 0 &&
      row.followsBlank &&
      isWider &&
      values === 0 &&
      !isTitle(row, body) &&
      isHeader(row, body) &&
      !isSubheading(
        { ...row, cells: row.cells.map((cell): string => (unit.test(cell) ? cell : "0")) },
        body,
      )
    )
      return index;
    widest = Math.max(widest, row.filled);
    if (values > 0 && words === 0 && row.filled >= body.usedWidth && ++dataRows > 2) break;
  }
  return 0;
}

export function dataAfter(head: readonly Row[], header: number, body: Body): number {
  let data = header + 1;
  while (data < Math.min(head.length, header + 4) && isSubheading(head[data]!, body)) data++;
  return data;
}

/** `isPinned` means that the table starts on the first of the rows. */
export function findTop(
  head: readonly Row[],
  body: Body,
  given: boolean | undefined,
  isPinned: boolean,
): Top {
  const first = isPinned ? 0 : afterDetails(head, body);
  let at = first;
  if (!isPinned) {
    const untitled = head.findIndex((row, index): boolean => index >= first && !isTitle(row, body));
    at = untitled < 0 ? first : untitled;
    while (at + 2 < head.length && isBetterHeader(head[at]!, head[at + 1]!, body)) at++;
  }
  const row = head[at]!;
  const above = at > first ? head[at - 1]! : undefined;
  const looksLikeHeader = isHeader(row, body);
  if (!looksLikeHeader && above && given !== false) {
    // The real header may leave names out, or be narrower than its rows.
    const names = head.findIndex(
      (other, index): boolean =>
        index >= first &&
        index < at &&
        other.filled > 1 &&
        !isComment(other) &&
        !other.cells[0]!.endsWith(":") &&
        other.cells.every((cell): boolean => cell === "" || kindOf(cell) === "word") &&
        isHeader(other, body),
    );
    if (names >= 0 && !head[names + 1]!.followsBlank) return { header: names, data: names + 1 };
  }
  if (given ?? looksLikeHeader) return { header: at, data: dataAfter(head, at, body) };
  // With no header, a row that is sparse but has values is data too.
  while (
    at > first &&
    body.fit(head[at - 1]!).words === 0 &&
    (body.fit(head[at - 1]!).values > 0 || body.recurrence(head[at - 1]!) > 0)
  )
    at--;
  return { header: undefined, data: at };
}
