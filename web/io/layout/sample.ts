// The few rows on which every guess about a file's layout is made.
import { checkColumnCount, limits } from "../../model/limits.js";
import { isDate } from "../columns/dates.js";
import { isMissingNumber } from "../columns/missing-cells.js";
import { isNumber } from "../columns/written-number.js";
import { type CellCursor, carriageReturn, lineFeed, space } from "../text/cell-cursor.js";

export type CellKind = "blank" | "number" | "date" | "word";

export interface Row {
  start: number;
  cells: string[];
  /** How many cells hold something, and how far the last of them reaches. */
  filled: number;
  reach: number;
  followsBlank: boolean;
  /** The " " or ", " after the first cell, if it ends as a word in a sentence does. */
  gap: string | undefined;
}

export function kindOf(cell: string = ""): CellKind {
  if (isMissingNumber(cell)) return "blank";
  if (!/[\d０-９]|\p{Sc}/u.test(cell)) return "word";
  return isNumber(cell) ? "number" : isDate(cell) ? "date" : "word";
}

/** What the last digit that matters is worth: 100 for 2,400, and 0.01 for 0.25. */
export function lastPlace(value: number): number {
  const [digits, power] = value.toExponential(11).split(/0*e/);
  return 10 ** (+power! + 1 - digits!.replace(/\D/g, "").length);
}

export function isCapitalised(cell: string = ""): boolean {
  return /^\p{Lu}/u.test(cell);
}

/** A line such as +----+----+, which a database or a typist draws across a table. */
export function isRule({ cells }: Row): boolean {
  return (
    /^[-=+|: ]*[-=]{3}[-=+|: ]*$/.test(cells.join("")) &&
    cells.some((cell): boolean => cell.length > 2)
  );
}

export function commonest<T>(values: readonly T[]): T | undefined {
  const counts = new Map<T, number>();
  let best: T | undefined;
  for (const value of values) {
    counts.set(value, (counts.get(value) ?? 0) + 1);
    if (counts.get(value)! >= (counts.get(best!) ?? 0)) best = value;
  }
  return best;
}

export function share<T>(items: readonly T[], test: (item: T) => boolean): number {
  return items.length === 0 ? 0 : items.filter(test).length / items.length;
}

export function followsBlank({ bytes, separator }: CellCursor, start: number): boolean {
  let at = start - 1;
  if (bytes[at] === lineFeed && bytes[at - 1] === carriageReturn) at--;
  do at--;
  while (bytes[at] === separator || bytes[at] === space);
  return bytes[at] === lineFeed || bytes[at] === carriageReturn;
}

export function readRow(cursor: CellCursor, start: number): Row {
  const cells = cursor.row(start, limits.columns + 1).map((cell): string => cell.trim());
  const reach = cells.findLastIndex(Boolean) + 1;
  checkColumnCount(reach);
  const filled = cells.filter(Boolean).length;
  cursor.row(start, 1);
  const after = String.fromCharCode(...cursor.bytes.subarray(cursor.end, cursor.end + 3));
  const gap = /^,? (?=[^\s,;|])/.exec(after)?.[0];
  return { start, cells, filled, reach, gap, followsBlank: followsBlank(cursor, start) };
}

/** Rows spread evenly over `starts`: as many as make about `cells` cells, and at least a dozen. */
export function spreadRows(cursor: CellCursor, starts: Uint32Array, cells: number): Row[] {
  if (starts.length === 0) return [];
  const width = readRow(cursor, starts[starts.length >> 1]!).cells.length;
  const count = Math.min(starts.length, 600, Math.max(12, Math.ceil(cells / width)));
  return Array.from(
    { length: count },
    (_, i): Row => readRow(cursor, starts[Math.floor((i * starts.length) / count)]!),
  );
}

/** What the body of a table is like, to tell other rows from it. */
export class Body {
  readonly rows: readonly Row[];
  /** The usual number of cells in a row, and the number of columns that hold anything. */
  readonly width: number;
  readonly usedWidth: number;
  readonly kinds: CellKind[];
  /** The positions of the columns of numbers and dates. */
  readonly valued: number[];
  #repeating: number[] | undefined;

  constructor(rows: readonly Row[]) {
    this.rows = rows;
    this.width = commonest(rows.map((row): number => row.cells.length)) ?? 0;
    const reach = Math.max(0, ...rows.map((row): number => row.reach));
    this.kinds = Array.from({ length: Math.min(reach, this.width) }, (_, column): CellKind => {
      const kinds = rows.map((row): CellKind => kindOf(row.cells[column]));
      return commonest(kinds.filter((kind): boolean => kind !== "blank")) ?? "blank";
    });
    this.usedWidth = this.kinds.filter((kind): boolean => kind !== "blank").length;
    this.valued = this.columnsOf("number", "date");
  }

  columnsOf(...kinds: CellKind[]): number[] {
    return this.kinds.flatMap((kind, column): number[] => (kinds.includes(kind) ? [column] : []));
  }

  /** How many of the columns of numbers and dates hold such a value in `row`, and how many not. */
  fit(row: Row): { values: number; words: number } {
    const fit = { values: 0, words: 0 };
    for (const column of this.valued) {
      const kind = kindOf(row.cells[column]);
      if (kind === this.kinds[column]) fit.values++;
      else if (kind !== "blank") fit.words++;
    }
    return fit;
  }

  /** In a survey, no respondent gives only answers that nobody else does. */
  isUnlikeAnswers(row: Row): boolean {
    const questions = this.columnsOf("word").filter(
      (column): boolean =>
        kindOf(row.cells[column]) !== "blank" &&
        new Set(this.rows.map(({ cells }): unknown => cells[column])).size * 6 < this.rows.length,
    );
    return (
      questions.length >= Math.min(5, Math.max(2, this.usedWidth)) &&
      !questions.some((column): boolean => this.recurs(row, column))
    );
  }

  below(row: Row): Row[] {
    return this.rows.filter(({ start }): boolean => start > row.start);
  }

  /** Whether a cell of `row` is found elsewhere in its column. */
  recurs(row: Row, column: number, from: number = -1): boolean {
    const cell = row.cells[column];
    return (
      !!cell &&
      this.rows.some(
        ({ start, cells }): boolean =>
          cells[column] === cell && start > from && start !== row.start,
      )
    );
  }

  recursBelow(row: Row, column: number): boolean {
    return this.recurs(row, column, row.start);
  }

  /** The share of `row`'s words that are found again below, in columns whose words repeat. */
  recurrence(row: Row): number {
    this.#repeating ??= this.columnsOf("word").filter((column): boolean => {
      const cells = this.rows.map((other): string => other.cells[column] ?? "");
      const distinct = new Set(cells.filter(Boolean)).size;
      // A tick box's only answer is often its name too.
      const isTickBox = distinct === 1 && cells.includes("");
      return !isTickBox && distinct < cells.length * 0.8;
    });
    const filled = this.#repeating.filter((column): boolean => !!row.cells[column]);
    return share(filled, (column): boolean => this.recursBelow(row, column));
  }
}
