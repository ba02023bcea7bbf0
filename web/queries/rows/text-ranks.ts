import { CoppiceError } from "../../model/errors.js";
import { formatCount } from "../../model/format.js";
import type { Report } from "../../model/progress.js";

/** Every text must be held at once, which would take more memory than the table itself. */
const mostTexts = 2_000_000;

/** For each row, its text's place in alphabetical order, with "a9" before "a10"; NaN if blank. */
export function textRanks(
  rowCount: number,
  cell: (row: number) => string,
  report: Report,
): Float64Array {
  const entries = new Map<string, number>();
  const ranks = new Float64Array(rowCount);
  for (let row = 0; row < rowCount; row++) {
    if (row % 16_384 === 0) report("Reading the column", row / rowCount);
    const text = cell(row);
    ranks[row] = entries.get(text) ?? entries.set(text, entries.size).size - 1;
    if (entries.size > mostTexts) {
      const message = `This column has over ${formatCount(mostTexts)} different texts, too many to put in order. Choose a column of numbers or categories.`;
      throw new CoppiceError("too-many-texts", message);
    }
  }
  const { compare } = new Intl.Collator("en", { numeric: true });
  const expected = entries.size * Math.log2(entries.size + 1);
  let compared = 0;
  const sorted = [...entries.keys()].sort((a, b): number => {
    if (++compared % 65_536 === 0) report("Sorting", Math.min(1, compared / expected));
    return compare(a, b);
  });
  const rankOfEntry = new Float64Array(entries.size);
  for (const [rank, text] of sorted.entries()) {
    rankOfEntry[entries.get(text)!] = text === "" ? Number.NaN : rank;
  }
  return ranks.map((entry): number => rankOfEntry[entry]!);
}
