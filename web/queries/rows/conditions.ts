// What a search means: text to find in any cell, or conditions such as `mass > 4000 and sex = male`.
import { createNameFinder, namesOf } from "../../model/column-names.js";
import { CoppiceError } from "../../model/errors.js";
import { quoted } from "../../model/format.js";
import { folded } from "./find-text.js";
import type { Listed } from "./listed-columns.js";

const comparisons = {
  "=": (a: number, b: number): boolean => a === b,
  "!=": (a: number, b: number): boolean => a < b || a > b,
  "<": (a: number, b: number): boolean => a < b,
  "<=": (a: number, b: number): boolean => a <= b,
  ">": (a: number, b: number): boolean => a > b,
  ">=": (a: number, b: number): boolean => a >= b,
} as const;

export interface Condition {
  column: Listed;
  /** A colon stands for "contains". */
  operator: keyof typeof comparisons | ":";
  value: string;
}

/** The parts of a search, all of which a row must meet. Text is folded. */
export function parseSearch(search: string, columns: Listed[]): (Condition | string)[] {
  const find = createNameFinder(namesOf(columns));
  // Names are often long, so a part will do that only one of them has.
  const findByPart = (part: string): Listed | undefined => {
    const found = columns.filter(({ name }): boolean => folded(name).includes(folded(part)));
    return found.length === 1 && part.length > 1 ? found[0] : undefined;
  };
  const parse = (part: string): Condition | string => {
    // A column's name may itself hold one of the signs, so each is tried.
    for (const { 0: operator, index } of part.matchAll(/[<>!]=|[<>=:]/g)) {
      const name = part.slice(0, index).trim();
      // A colon is too common in plain text for that.
      const column = columns[find(name)] ?? (operator === ":" ? undefined : findByPart(name));
      const value = part.slice(index + operator.length).trim();
      if (column) return { column, operator: operator as Condition["operator"], value };
    }
    return folded(part.trim());
  };
  const whole = folded(search.trim());
  // "and" divides a search only before a condition, so that it can be part of a value.
  const parts: string[] = [];
  for (const part of search.split(/\sand\s/i)) {
    if (parts.length === 0 || typeof parse(part) !== "string") parts.push(part);
    else parts.push(`${parts.pop()} and ${part}`);
  }
  return whole === "" ? [] : parts.map(parse).filter(Boolean);
}

/** NaN unless `text` is plainly a number; or, for a column of dates, a date such as 2024-03-31. */
function numberIn(text: string, { isInstant }: Listed): number {
  if (!isInstant)
    return text === "" ? Number.NaN : Number(text.replace(/^(-?\d+),(?!\d{3}$)/, "$1."));
  const [, day, time = "00:00"] = /^(\d{4}-\d\d-\d\d)(?:[ T]([\d:.]+))?$/.exec(text) ?? [];
  return day ? Date.parse(`${day}T${time}Z`) : Number.NaN;
}

function textTest({ column, operator, value }: Condition): (text: string) => boolean {
  const wanted = folded(value);
  if (operator === ":") return (text): boolean => folded(text).includes(wanted);
  if (operator === "=" || operator === "!=") {
    return (text): boolean => (folded(text) === wanted) === (operator === "=");
  }
  const bound = numberIn(value, column);
  if (!Number.isNaN(bound))
    return (text): boolean => comparisons[operator](numberIn(text, column), bound);
  const form = column.isInstant ? "a date such as 2024-03-31" : "a number without thousands marks";
  throw new CoppiceError(
    "invalid-search",
    `After ${operator} write ${form}, not ${quoted(value)}.`,
  );
}

/** A missing value equals only the empty text, and is neither more nor less than anything. */
export function rowTest(condition: Condition): (row: number) => boolean {
  const { column, operator, value } = condition;
  const { numbers, codes, categories } = column;
  const bound = numberIn(value, column);
  // Long identifiers are not exact as numbers.
  if (numbers && !codes && operator !== ":" && Math.abs(bound) < Number.MAX_SAFE_INTEGER) {
    const compare = comparisons[operator];
    return (row): boolean => compare(numbers[row]!, bound);
  }
  const test = textTest(condition);
  if (codes && categories) {
    const passes = ["", ...categories].map(test);
    return (row): boolean => passes[codes[row]! + 1]!;
  }
  if (numbers && value === "") return (row): boolean => test(Number.isNaN(numbers[row]) ? "" : "0");
  const cell = column.cells();
  return (row): boolean => test(cell(row));
}
