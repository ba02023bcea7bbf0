// Whether the words in a row are more like the names of columns or the cells of a record.
import { type Body, kindOf, type Row } from "./sample.js";

/** What often stands above the rows' names. */
const cornerName =
  /^(?:sample|subject|gene|name|id|label|class|group|country|region|state|city|site|year|time|date|wave(?:length|number)|student|pupil|item)s?(?:[ _]?(?:id|name|code|nm|[(/].*))?$/i;
/** What a record says in place of a number. */
const excuse =
  /^(?:absent|sick|ill|excused|exempt|pending|refused|withdrawn|tb[acd]|dn[fs]|b[dq]l|<? ?lo[dq]|(?:not|below) \p{L}+|(?:(?:approx|about|ca)\.? |[<>~≤≥] ?)\d[\d.,]*)$/iu;

/** "S12" and "S7" as "A0", "Ann" and "Robert" as "Aa". */
function shapeOf(cell: string = ""): string {
  return cell
    .replace(/\p{Lu}+/gu, "A")
    .replace(/\p{Ll}+/gu, "a")
    .replace(/\d+/g, "0");
}

/** Whether the row has only words such as "absent", or ones that recur, where numbers belong. */
export function hasExcuses(row: Row, body: Body): boolean {
  const columns = body.valued.filter((column): boolean => kindOf(row.cells[column]) === "word");
  // Bands such as <18 and >65 are names.
  const bounds = new Set(columns.map((column): unknown => /^[<>≤≥]/.exec(row.cells[column]!)?.[0]));
  return (
    bounds.size === 1 &&
    columns.every(
      (column): boolean => excuse.test(row.cells[column]!) || body.recursBelow(row, column),
    )
  );
}

/** How many bits the cells other than numbers give for a header, or below 0 for a record. */
export function labelBits(row: Row, below: readonly Row[], body: Body): number {
  const surprise = Math.log2(below.length);
  const areExcuses = hasExcuses(row, body);
  return body.kinds.reduce((bits, kind, column): number => {
    const cell = row.cells[column] ?? "";
    const own = kindOf(cell);
    if (own === "number" || (own === "word" && kind !== "word" && areExcuses)) return bits;
    const others = below.map(({ cells }): string => cells[column] ?? "");
    if (own === "blank") return bits + (column === 0 && !cell && others.every(Boolean) ? 9 : 0);
    if (own === "date" || others.includes(cell)) return bits - 12;
    const shape = shapeOf(cell);
    const isAlike = others.some((other): boolean => shapeOf(other) === shape);
    if (isAlike && shape.includes("0")) return bits - 12;
    // ID among other codes is Idaho.
    if (column === 0 && cornerName.test(cell) && !(isAlike && cell === "ID")) return bits + 18;
    if (kind !== "word") return bits + (column === 0 ? 10 : 0);
    if (column > 0) return bits;
    const isPlain = new Set(others.map(shapeOf)).size === 1;
    const areFew = new Set(others).size * 3 < others.length;
    return bits + (isPlain && !isAlike ? 2 + surprise : 0) + (areFew ? Math.min(surprise, 4) : 0);
  }, 0);
}
