// Two misreadings that show only once a file has been read.
import type { Column, Table, TableFile } from "../../model/table.js";
import { CellCursor } from "../text/cell-cursor.js";
import { indexRows } from "../text/row-index.js";
import { kindOf, share, spreadRows } from "./sample.js";

/**
 * A spreadsheet that expects another separator puts each line in one cell, and saves it in quotes.
 * This gives those lines back, if that is what the file's only column holds.
 */
export function unquotedLines({
  bytes,
  reading,
  headings,
  rowStarts,
}: TableFile): Uint8Array | undefined {
  if (headings.length > 1) return undefined;
  const cursor = new CellCursor(bytes, reading.separator);
  const cells = spreadRows(cursor, rowStarts, 200).map((row): string => row.cells[0]!);
  if (share(cells, (cell): boolean => /[,;\t]/.test(cell) && kindOf(cell) === "word") < 0.5) {
    return undefined;
  }
  const lines = new Uint8Array(bytes.length);
  const encoder = new TextEncoder();
  let length = 0;
  for (const start of indexRows(bytes, reading.separator, (): void => {})) {
    length += encoder.encodeInto(`${cursor.row(start, 1)[0]}\n`, lines.subarray(length)).written;
  }
  return lines[length - 1] === 10 ? lines.subarray(0, length) : undefined;
}

function sumsUp({ numbers, range }: Column, tolerance: number): boolean {
  const last = numbers!.length - 1;
  if (range!.min >= 0 && numbers![last] !== range!.max) return false;
  let sum = 0;
  let terms = 0;
  for (let row = 0; row < last; row++) {
    if (!numbers![row]) continue;
    sum += numbers![row]!;
    terms++;
  }
  return terms > 2 && Math.abs(sum - numbers![last]!) < tolerance * Math.abs(sum);
}

/** Whether the last row holds the sums of the others, though nothing in it says so. */
export function endsInSums({ columns, rowCount }: Table): boolean {
  const filled = columns.filter(
    ({ numbers, isInstant }): boolean => !!numbers?.[rowCount - 1] && !isInstant,
  );
  const hasBlank = columns.some(({ missingCount }): boolean => missingCount > 0);
  // In a very small table it could be chance.
  const evidence = filled.length * rowCount + (hasBlank ? 6 : 0);
  const isLoneCount =
    columns.length === 1 && !!columns[0]!.range?.isWhole && columns[0]!.range.max < 1000;
  const tolerance = filled.length > 1 ? 1e-4 : 1e-9;
  return (
    evidence >= 12 &&
    !isLoneCount &&
    filled.length > 0 &&
    filled.every((column): boolean => sumsUp(column, tolerance))
  );
}
