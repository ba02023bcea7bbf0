// Writing one cell of delimited text.
import type { Notice } from "../model/errors.js";
import { plural, quoted } from "../model/format.js";
import type { DecimalMark } from "../model/table.js";
import { isNumber } from "./columns/written-number.js";

export function quoteCell(text: string, separator: string): string {
  const needsQuotes =
    /["\r\n]|^\s|\s$/.test(text) ||
    text.includes(separator) ||
    (separator === " " && /^$|\t/.test(text));
  return needsQuotes ? `"${text.replaceAll('"', '""')}"` : text;
}

/** Whether a spreadsheet would run this text. A signed number or a lone dash it would not. */
export function isFormula(text: string): boolean {
  if (/^\s*[=@＝＠]/.test(text)) return true;
  return /^\s*[-+－＋]/.test(text) && !/^\s*[-+]+\s*$/.test(text) && !isNumber(text.trim());
}

/** A user's text as a cell that stays text in a spreadsheet. */
export function csvCell(text: string, separator: string): string {
  return quoteCell(isFormula(text) ? `'${text}` : text, separator);
}

/** Blank for NaN. It still needs `quoteCell` where the decimal mark is also the separator. */
export function csvNumber(value: number, decimal: DecimalMark): string {
  return Number.isNaN(value) ? "" : String(value).replace(".", decimal);
}

export function formulaNotices({ count, first }: { count: number; first: string }): Notice[] {
  if (count === 0) return [];
  const message = `A ' was put before ${plural(count, "cell")} that a spreadsheet would run as a formula, such as ${quoted(first)}.`;
  return [{ code: "formula-cells", message }];
}
