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

/** Blank for NaN. It still needs `quoteCell` where the decimal mark is also the separator. */
export function csvNumber(value: number, decimal: DecimalMark): string {
  return Number.isNaN(value) ? "" : String(value).replace(".", decimal);
}

/** Makes cells of users' texts that stay text in a spreadsheet, and keeps count of those it changed. */
export class SafeCells {
  readonly #separator: string;
  #count = 0;
  #first = "";

  constructor(separator: string) {
    this.#separator = separator;
  }

  cell(text: string): string {
    if (!isFormula(text)) return quoteCell(text, this.#separator);
    if (this.#count++ === 0) this.#first = text;
    return quoteCell(`'${text}`, this.#separator);
  }

  notices(): Notice[] {
    const message = `A ' was put before ${plural(this.#count, "cell")} that a spreadsheet would run as a formula, such as ${quoted(this.#first)}.`;
    return this.#count === 0 ? [] : [{ code: "formula-cells", message }];
  }
}
