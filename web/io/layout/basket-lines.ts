// Tells lists of items from rows of columns.
import { commonest, kindOf, type Row, share } from "./sample.js";

export interface BasketLayout {
  hasHeader: boolean;
  /** The first item's position; a receipt's number may stand before it. */
  from: number;
  /** Set where the header says which cells are items. */
  to?: number;
}

const itemName = /^(?:items?|products?|articles?|artikel)[ _.]?\d+$/i;

/** In a basket nothing comes twice, nothing is blank, and an item may stand anywhere. */
function areBaskets(rows: readonly Row[], from: number): boolean {
  const baskets = rows.map(({ cells, reach }): string[] => cells.slice(from, reach));
  const usual = commonest(baskets.map((items): number => items.length));
  const uneven = share(baskets, (items): boolean => items.length !== usual);
  const all = baskets.flat();
  const wholeNumbers = share(all, (item): boolean => /^\d+$/.test(item));
  const words = share(all, (item): boolean => kindOf(item) === "word");
  if (uneven < (words > 0.9 ? 0.2 : 0.45) || Math.max(words, wholeNumbers) < 0.85) return false;
  if (share(baskets, (items): boolean => items.includes("")) > 0.05) return false;
  if (share(baskets, (items): boolean => new Set(items).size < items.length) > 0.25) return false;
  const places = new Map<string, number[]>();
  for (const items of baskets) {
    for (const [place, item] of items.entries()) {
      if (!places.get(item)?.push(place)) places.set(item, [place]);
    }
  }
  const repeated = [...places.values()].filter((seen): boolean => seen.length > 1);
  const wandering = share(repeated, (seen): boolean => new Set(seen).size > 1);
  const sizes = new Set(rows.map(({ cells }): number => cells.length)).size;
  return wandering > 0.3 || (sizes > 2 && words > 0.9 && wandering > 0);
}

function startsWithNames(rows: readonly Row[]): boolean {
  if (rows.length < 8) return false;
  const firsts = new Set(rows.map(({ cells }): string => cells[0]!));
  const isItem = rows.some(({ cells }): boolean =>
    cells.slice(1).some((item): boolean => firsts.has(item)),
  );
  return (
    firsts.size === rows.length && !isItem && share(rows, ({ filled }): boolean => filled > 1) > 0.9
  );
}

/** `rows` are a sample of those after `first`. */
export function findBaskets(
  first: Row,
  rows: readonly Row[],
  given: boolean | undefined,
  header: boolean | undefined,
): BasketLayout | undefined {
  if (given === false) return undefined;
  const named = first.cells.map((cell): boolean => itemName.test(cell));
  const [from, to] = [named.indexOf(true), named.lastIndexOf(true) + 1];
  if (
    to - from > 1 &&
    header !== false &&
    !rows.some(({ cells }): boolean => cells.includes(first.cells[from]!))
  ) {
    const items = rows.map((row): Row => {
      const cells = row.cells.slice(from, to);
      return { ...row, cells, reach: cells.findLastIndex(Boolean) + 1 };
    });
    if (given || areBaskets(items, 0))
      return { hasHeader: true, from, ...(to < first.reach && { to }) };
  }
  const start = startsWithNames(rows) ? 1 : 0;
  const seen = new Set(rows.flatMap(({ cells }): string[] => cells));
  const isStrange = first.cells.every((cell): boolean => cell === "" || !seen.has(cell));
  const namesAll = isStrange && rows.every(({ reach }): boolean => reach <= first.reach);
  const namesItems =
    isStrange && /^(?:items?|products?|baskets?)$/i.test(first.cells[first.reach - 1] ?? "");
  const isCounted =
    first.cells.slice(0, first.reach).every((cell, i): boolean => cell === String(i)) &&
    first.reach > 2;
  // A full header of other names means columns, however many of their cells are blank.
  if (
    !given &&
    ((namesAll && !namesItems && !isCounted) ||
      !areBaskets(namesItems || isCounted ? rows : [first, ...rows], start))
  )
    return undefined;
  return {
    hasHeader: header ?? (namesItems || (namesAll && (isCounted || rows.length > 20))),
    from: start,
  };
}
