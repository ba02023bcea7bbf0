import type { Column, TableFile } from "../../model/table.js";
import { CellCursor } from "../text/cell-cursor.js";
import { looseForm } from "./categories.js";

/** If the first column names the other columns, the position of each row's own column. */
export function findOwnColumns(file: TableFile): number[] | undefined {
  const { bytes, headings, rowStarts } = file;
  if (
    rowStarts.length < 2 ||
    headings.length <= rowStarts.length ||
    headings.length > rowStarts.length + 4
  ) {
    return undefined;
  }
  const cursor = new CellCursor(bytes, file.reading.separator);
  const positions = new Map(headings.map((name, i): [string, number] => [looseForm(name), i]));
  const own = Array.from(
    rowStarts,
    (start): number => positions.get(looseForm(cursor.row(start, 1)[0] ?? "")) ?? 0,
  );
  return own.includes(0) || new Set(own).size < own.length ? undefined : own;
}

/** Half of the table may be blank. */
export function isSymmetric(columns: readonly Column[]): boolean {
  return columns.every(({ numbers }, i): boolean => {
    for (let j = 0; j < i; j++) {
      const [there, back] = [numbers?.[j] ?? Number.NaN, columns[j]!.numbers?.[i] ?? Number.NaN];
      if (
        Math.abs(there - back) > 1e-9 * Math.abs(there) ||
        (Number.isNaN(there) && Number.isNaN(back))
      ) {
        return false;
      }
    }
    return true;
  });
}
