import type { Notice } from "../../model/errors.js";
import { checkColumnCount } from "../../model/limits.js";
import type { Report } from "../../model/progress.js";
import type { Baskets, TableFile } from "../../model/table.js";
import { CellCursor } from "../text/cell-cursor.js";
import { groupTexts } from "./categories.js";
import { Dictionary, doubled } from "./dictionary.js";
import type { MissingCodes } from "./missing-cells.js";

/** `width` is the most cells that a line has. */
export function readBaskets(
  file: TableFile,
  missing: MissingCodes,
  report: Report,
): { baskets: Baskets; width: number; notices: Notice[] } {
  const { bytes, rowStarts } = file;
  const { from, to } = file.items!;
  const cursor = new CellCursor(bytes, file.reading.separator);
  const dictionary = new Dictionary(bytes);
  const offsets = new Uint32Array(rowStarts.length + 1);
  let items: Uint32Array = new Uint32Array(4 * rowStarts.length);
  let [count, width] = [0, 0];
  rowStarts.forEach((start, row): void => {
    if (row % 4096 === 0) report("Reading baskets", row / rowStarts.length);
    cursor.position = start;
    for (let position = 0, hasMore = true; hasMore; position++) {
      hasMore = cursor.next();
      if (cursor.end === cursor.start) continue;
      width = Math.max(width, position + 1);
      if (position < from || position >= to) continue;
      if (count === items.length) items = doubled(items);
      items[count++] = dictionary.add(cursor.start, cursor.end);
    }
    offsets[row + 1] = count;
  });
  checkColumnCount(width);

  const texts = dictionary.sample();
  const counts = texts.map((_, index): number => dictionary.count(index));
  const { codes, categories, notices } = groupTexts(texts, counts, "items", missing);
  const lastRow = new Int32Array(categories.length).fill(-1);
  let kept = 0;
  for (let row = 0, at = 0; row < rowStarts.length; row++) {
    for (; at < offsets[row + 1]!; at++) {
      const code = codes[items[at]!]!;
      if (code < 0 || lastRow[code] === row) continue;
      lastRow[code] = row;
      items[kept++] = code;
    }
    offsets[row + 1] = kept;
  }
  return {
    baskets: { offsets, items: new Int32Array(items.subarray(0, kept)), names: categories },
    width,
    notices,
  };
}
