// One pass over a file's rows. Plain numbers go straight into typed arrays; every other cell goes
// into its column's dictionary, to be understood later, once for each distinct text.
import { CoppiceError } from "../../model/errors.js";
import { formatCount, plural } from "../../model/format.js";
import type { Report } from "../../model/progress.js";
import type { DecimalMark, TableFile } from "../../model/table.js";
import { CellCursor, carriageReturn, lineFeed, quote, space } from "../text/cell-cursor.js";
import { readPlainNumber } from "../text/plain-number.js";
import { lineAt } from "../text/row-index.js";
import { Dictionary } from "./dictionary.js";

export interface RawColumn {
  mark: DecimalMark;
  /** The rows' plain numbers, if any has one. Other rows hold nothing of meaning. */
  numbers: Float64Array | undefined;
  /** For each row, 0 for a plain number, or 1 plus its index in `texts`. Unset if all are numbers. */
  entries: Int32Array | undefined;
  texts: Dictionary;
}

export interface Scanned {
  columns: RawColumn[];
  /** Rows that end before the last column. */
  shortRows: { count: number; first: number };
}

export function tooManyCells(
  bytes: Uint8Array,
  start: number,
  cells: number,
  width: number,
): CoppiceError {
  return new CoppiceError(
    "ragged-row",
    `Line ${formatCount(lineAt(bytes, start))} has ${plural(cells, "cell")}, but the table has ${plural(width, "column")}. Put quotes around a cell that holds the separator, or set the separator, the header row or baskets.`,
  );
}

class Scanner {
  readonly columns: RawColumn[];
  readonly shortRows: Scanned["shortRows"] = { count: 0, first: 0 };
  readonly #file: TableFile;
  readonly #cursor: CellCursor;
  /** Each column's decimal mark outside quotes, where a comma that is the separator is none. */
  readonly #marks: Int8Array;
  /** A row need not repeat the separators that trail the header. */
  readonly #namedWidth: number;
  /** Each column's numbers; `#scratch` until it has one. */
  readonly #targets: Float64Array[];
  readonly #scratch: Float64Array = new Float64Array(1);

  constructor(file: TableFile) {
    this.#file = file;
    this.#namedWidth = file.headings.findLastIndex(Boolean) + 1 || file.headings.length;
    this.#cursor = new CellCursor(file.bytes, file.reading.separator);
    this.columns = file.marks.map(
      (mark): RawColumn => ({
        mark,
        numbers: undefined,
        entries: undefined,
        texts: new Dictionary(file.bytes),
      }),
    );
    this.#marks = Int8Array.from(file.marks, (mark): number =>
      mark === file.reading.separator ? -1 : mark.charCodeAt(0),
    );
    this.#targets = file.marks.map((): Float64Array => this.#scratch);
  }

  scan(from: number, to: number): void {
    const { bytes, rowStarts } = this.#file;
    const [cursor, marks, targets, scratch] = [
      this.#cursor,
      this.#marks,
      this.#targets,
      this.#scratch,
    ];
    const { separator } = cursor;
    const width = targets.length;
    for (let row = from; row < to; row++) {
      let at = rowStarts[row]!;
      let hasMore = at < bytes.length;
      let column = 0;
      for (; hasMore && column < width; column++) {
        const target = targets[column]!;
        const end =
          target === scratch ? -1 : readPlainNumber(cursor, at, marks[column]!, target, row);
        const after = end < 0 ? -1 : bytes[end];
        if (after === separator && (separator !== space || bytes[end + 1]! > space)) at = end + 1;
        else if (after === lineFeed || after === carriageReturn) hasMore = false;
        else {
          cursor.position = at;
          hasMore = cursor.next();
          at = cursor.position;
          this.#takeCell(column, row);
        }
      }
      if (hasMore) this.#checkRest(row, at);
      else if (column < width) this.#fillRest(row, column);
    }
  }

  #takeCell(position: number, row: number): void {
    const { bytes, start, end } = this.#cursor;
    const column = this.columns[position]!;
    const mark = bytes[end] === quote ? column.mark.charCodeAt(0) : this.#marks[position]!;
    if (readPlainNumber(this.#cursor, start, mark, this.#scratch, 0) !== end) {
      this.#takeText(position, row, start, end);
      return;
    }
    column.numbers ??= new Float64Array(this.#file.rowStarts.length);
    column.numbers[row] = this.#scratch[0]!;
    this.#targets[position] = column.numbers;
  }

  #takeText(position: number, row: number, start: number, end: number): void {
    const column = this.columns[position]!;
    column.entries ??= new Int32Array(this.#file.rowStarts.length);
    column.entries[row] = column.texts.add(start, end) + 1;
  }

  #fillRest(row: number, from: number): void {
    for (let column = from; column < this.columns.length; column++) {
      this.#takeText(column, row, 0, 0);
    }
    if (from < this.#namedWidth && this.shortRows.count++ === 0) this.shortRows.first = row;
  }

  /** Separators may trail a row, but a cell past the last column means that cells have shifted. */
  #checkRest(row: number, from: number): void {
    const cursor = this.#cursor;
    cursor.position = from;
    let cells = 0;
    for (let seen = 1, hasMore = true; hasMore; seen++) {
      hasMore = cursor.next();
      if (cursor.end > cursor.start) cells = seen;
    }
    if (cells === 0) return;
    const width = this.columns.length;
    throw tooManyCells(this.#file.bytes, this.#file.rowStarts[row]!, width + cells, width);
  }
}

export function scanColumns(file: TableFile, report: Report): Scanned {
  const scanner = new Scanner(file);
  const rowCount = file.rowStarts.length;
  const step = Math.ceil(2 ** 14 / file.marks.length);
  for (let row = 0; row < rowCount; row += step) {
    report("Reading cells", row / rowCount);
    scanner.scan(row, Math.min(row + step, rowCount));
  }
  return scanner;
}
