import type { Column } from "../model/table.js";

/** A summary of a column's values that no order of the rows changes. */
function fingerprint({ numbers, codes }: Column): number {
  const words = numbers
    ? new Int32Array(numbers.buffer, numbers.byteOffset, 2 * numbers.length)
    : codes!;
  let sum = 0;
  for (let i = 0; i < words.length; i++) {
    const mixed = Math.imul(words[i]! + 2, 0x9e3779b1);
    sum = (sum + Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b)) | 0;
  }
  return sum;
}

function byName(a: Column, b: Column): number {
  return a.name.toLowerCase() < b.name.toLowerCase() ? -1 : 1;
}

/**
 * Ties between distances are settled by the rows' content, so the columns need an order that does
 * not depend on the file's. A few go by name, which keeps x before y; more go by their values, which
 * also holds when they are renamed.
 */
export function canonicalOrder(columns: readonly Column[]): Column[] {
  if (columns.length <= 3) return columns.toSorted(byName);
  const prints = new Map<Column, number>();
  const printOf = (column: Column): number => {
    if (!prints.has(column)) prints.set(column, fingerprint(column));
    return prints.get(column)!;
  };
  const top = ({ range, categories }: Column): number => range?.max ?? categories!.length;
  return columns.toSorted(
    (a, b): number => top(a) - top(b) || printOf(a) - printOf(b) || byName(a, b),
  );
}
