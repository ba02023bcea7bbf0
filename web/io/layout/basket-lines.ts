// Tells lists of items from rows of columns.
import type { ReadOptions } from "../../model/options.js";
import type { TableFile } from "../../model/table.js";
import { looseForm } from "../columns/categories.js";
import type { Top } from "./header.js";
import { type Body, commonest, isCapitalised, kindOf, type Row, share } from "./sample.js";

export interface BasketLayout {
  top: Top;
  /** A receipt's number may stand before the items, and a header may put other columns after them. */
  items: NonNullable<TableFile["items"]>;
}

export const listName: RegExp = /^(?:item|product|basket)(?:s|\(s\))?$/i;
const itemName = /^(?:items?|products?|articles?|artikel|v|column)[ _.]?\d+$/i;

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

/** The cells that a header such as item1, item2, … names as items. */
function namedItems(
  first: Row,
  rows: readonly Row[],
  isAsked: boolean,
): BasketLayout["items"] | undefined {
  const named = first.cells.map((cell): boolean => itemName.test(cell));
  const [from, to] = [named.indexOf(true), named.lastIndexOf(true) + 1];
  if (to - from < 2 || rows.some(({ cells }): boolean => cells.includes(first.cells[from]!))) {
    return undefined;
  }
  const itemsOnly = rows.map((row): Row => {
    const cells = row.cells.slice(from, to);
    return { ...row, cells, reach: cells.findLastIndex(Boolean) + 1 };
  });
  if (!isAsked && !areBaskets(itemsOnly, 0)) return undefined;
  return { from, to: to < first.reach ? to : Number.POSITIVE_INFINITY };
}

/** Any line could be a basket, so only comments, or strange lines and then a gap, are titles. */
function countTitles(head: readonly Row[], body: Body): number {
  const uncommented = head.findIndex(({ cells }): boolean => !/^(?:```|#(?: |$))/.test(cells[0]!));
  if (uncommented > 0) return uncommented;
  const gap = head.findIndex((row, index): boolean => index > 0 && row.followsBlank);
  if (gap < 0 || gap > 8 || head[gap + 1]?.followsBlank) return 0;
  const items = new Set(
    body.below(head[gap]!).flatMap(({ cells }): string[] => cells.filter(Boolean)),
  );
  return head
    .slice(0, gap)
    .some(({ cells }): boolean => cells.some((cell): boolean => items.has(cell)))
    ? 0
    : gap;
}

/** Whether a line has gaps, repeats or capitals, and no basket below it has. */
function isWrittenApart(line: Row, baskets: readonly Row[]): boolean {
  const traits: ((row: Row) => boolean)[] = [
    ({ cells, filled, reach }): boolean => filled < reach || cells.length > reach + 1,
    ({ cells, filled }): boolean => new Set(cells.filter(Boolean)).size < filled,
    ({ cells }): boolean => cells.every((cell): boolean => !cell || isCapitalised(cell)),
  ];
  return baskets.length > 6 && traits.some((has): boolean => has(line) && !baskets.some(has));
}

export function findBaskets(
  head: readonly Row[],
  body: Body,
  options: ReadOptions,
  isPinned: boolean,
): BasketLayout | undefined {
  const { baskets: isAsked, header } = options;
  if (isAsked === false) return undefined;
  let at = isPinned ? 0 : countTitles(head, body);
  const topOf = (hasHeader: boolean): Top =>
    hasHeader ? { header: at, data: at + 1 } : { header: undefined, data: at };
  const first = head[at]!;
  const rows = body.below(first);
  const named = header === false ? undefined : namedItems(first, rows, !!isAsked);
  if (named) return { top: topOf(true), items: named };

  const from = startsWithNames(rows) ? 1 : 0;
  const others = [...head.slice(at + 1), ...rows];
  const seen = new Set(others.flatMap(({ cells }): string[] => cells.map(looseForm)));
  const names = first.cells.slice(0, first.reach);
  const areStrange = names.every((name): boolean => name === "" || !seen.has(looseForm(name)));
  const isListHeader =
    (areStrange && listName.test(names.at(-1) ?? "")) ||
    (areStrange && names.length > 2 && names.every((name, i): boolean => name === String(i)));
  // A full header of other names means columns, however many of their cells are blank.
  const isFullHeader =
    areStrange && !isListHeader && rows.every(({ reach }): boolean => reach <= first.reach);
  const isTitle = !isPinned && areStrange && isWrittenApart(first, others);
  const lines = isListHeader || isTitle ? rows : [first, ...rows];
  if (!isAsked && (isFullHeader || !areBaskets(lines, from))) return undefined;
  const hasHeader = header ?? (isListHeader || (isFullHeader && rows.length > 20));
  if (isTitle && !hasHeader) at++;
  return { top: topOf(hasHeader), items: { from, to: Number.POSITIVE_INFINITY } };
}
