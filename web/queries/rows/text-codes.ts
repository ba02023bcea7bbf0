import { CoppiceError } from "../../model/errors.js";
import { formatCount } from "../../model/format.js";
import type { Report } from "../../model/progress.js";

/** Every text must be held at once, which could take more memory than the table itself. */
const mostTexts = 1_000_000;

/** Identifiers or free text as categories, in alphabetical order with "a9" before "a10". */
export function textCodes(
  rowCount: number,
  cell: (row: number) => string,
  report: Report,
): { codes: Int32Array; categories: string[] } {
  const entries = new Map<string, number>();
  const codes = new Int32Array(rowCount);
  for (let row = 0; row < rowCount; row++) {
    if (row % 16_384 === 0) report("Reading the column", row / rowCount);
    const text = cell(row);
    codes[row] = text === "" ? -1 : (entries.get(text) ?? entries.set(text, entries.size).size - 1);
    if (entries.size > mostTexts) {
      const message = `This column has over ${formatCount(mostTexts)} different texts, too many to put in order. Choose a column of numbers or categories.`;
      throw new CoppiceError("too-many-texts", message);
    }
  }
  const { compare } = new Intl.Collator("en", { numeric: true });
  const expected = entries.size * Math.log2(entries.size + 1);
  let compared = 0;
  const categories = [...entries.keys()].sort((a, b): number => {
    if (++compared % 65_536 === 0) report("Sorting", Math.min(1, compared / expected));
    return compare(a, b);
  });
  const codeOfEntry = new Int32Array(entries.size);
  for (const [code, text] of categories.entries()) codeOfEntry[entries.get(text)!] = code;
  return {
    codes: codes.map((entry): number => (entry < 0 ? -1 : codeOfEntry[entry]!)),
    categories,
  };
}
