// Labelled rows as CSV. They are copied as bytes, so that no cell changes and none becomes a string.

import type { Exported } from "../model/exports.js";
import type { Report } from "../model/progress.js";
import type { DecimalMark, ExtraColumn, Table } from "../model/table.js";
import { csvNumber, isFormula, quoteCell, SafeCells } from "./safe-cell.js";
import { rowCells } from "./table-cells.js";
import { CellCursor, carriageReturn, lineFeed, quote, space } from "./text/cell-cursor.js";

const chunkBytes = 2 ** 20;
const zero = 48;

/** What a byte means to the copying of a row. */
const [digit, other, separator, lineEnd, sign, risky] = [0, 1, 2, 3, 4, 5] as const;

function byteKinds(separatorByte: number): Uint8Array {
  const kinds = new Uint8Array(256).fill(other);
  const set = (characters: string, kind: number): void => {
    for (const character of characters) kinds[character.charCodeAt(0)] = kind;
  };
  set("0123456789.,", digit);
  set("-", sign);
  set('=+@" \t\xef\xc2\xe2\xe3', risky);
  set("\r\n", lineEnd);
  kinds[separatorByte] = separator;
  return kinds;
}

class CsvWriter {
  readonly parts: BlobPart[] = [];
  readonly safe: SafeCells;
  readonly #table: Table;
  readonly #cursor: CellCursor;
  readonly #separator: string;
  readonly #decimal: DecimalMark;
  readonly #kinds: Uint8Array;
  readonly #isCrLf: boolean;
  readonly #encoder: TextEncoder = new TextEncoder();
  #chunk: Uint8Array<ArrayBuffer> = new Uint8Array(0);
  #used = 0;

  constructor(table: Table) {
    const { bytes, reading } = table.files[0]!;
    this.safe = new SafeCells(reading.separator);
    this.#table = table;
    this.#separator = reading.separator;
    this.#decimal = reading.decimal;
    this.#cursor = new CellCursor(bytes, reading.separator);
    this.#kinds = byteKinds(this.#cursor.separator);
    this.#isCrLf = bytes[bytes.indexOf(lineFeed) - 1] === carriageReturn;
  }

  text(text: string): void {
    this.#reserve(3 * text.length);
    this.#used += this.#encoder.encodeInto(text, this.#chunk.subarray(this.#used)).written;
  }

  cells(cells: readonly string[]): void {
    this.text(cells.map((cell): string => this.safe.cell(cell)).join(this.#separator));
  }

  /** The row's own bytes, but for a would-be formula, and then the cells that were joined to it. */
  row(row: number): void {
    const { columns, files } = this.#table;
    const width = files[0]!.headings.length;
    if (this.#cursor.separator === space || !this.#copyPlain(row, width)) {
      this.#copyCells(row, width);
    }
    if (columns.length === width) return;
    const cells = rowCells(this.#table, row);
    for (let index = width; index < columns.length; index++) {
      const { file, position, numbers } = columns[index]!;
      const isForeign = numbers && files[file]!.marks[position] !== this.#decimal;
      this.extra(isForeign && /^[-\d.,]+$/.test(cells[index]!) ? numbers[row] : cells[index]);
    }
  }

  /** One more cell in the line; blank for NaN. */
  extra(value: number | string = Number.NaN): void {
    this.#reserve(16);
    this.#chunk[this.#used++] = this.#cursor.separator;
    if (typeof value === "string") this.text(this.safe.cell(value));
    else if (value === value >>> 0) this.#digits(value);
    else if (!Number.isNaN(value) || this.#cursor.separator === space) {
      this.text(quoteCell(csvNumber(value, this.#decimal), this.#separator));
    }
  }

  endLine(): void {
    this.#reserve(2);
    if (this.#isCrLf) this.#chunk[this.#used++] = carriageReturn;
    this.#chunk[this.#used++] = lineFeed;
  }

  flush(): void {
    // As a Blob, a finished chunk leaves the script's memory and can be used again.
    if (this.#used > 0) this.parts.push(new Blob([this.#chunk.subarray(0, this.#used)]));
    this.#used = 0;
  }

  #reserve(length: number): void {
    if (this.#used + length <= this.#chunk.length) return;
    this.flush();
    if (length > this.#chunk.length) this.#chunk = new Uint8Array(Math.max(length, chunkBytes));
  }

  #digits(whole: number): void {
    if (whole >= 10) this.#digits((whole / 10) >>> 0);
    this.#chunk[this.#used++] = zero + (whole % 10);
  }

  /** Copies a row of the right width in which no cell is quoted or could be a formula. */
  #copyPlain(row: number, width: number): boolean {
    const { bytes, rowStarts } = this.#table.files[0]!;
    const start = rowStarts[row]!;
    this.#reserve((rowStarts[row + 1] ?? bytes.length) - start);
    const [chunk, kinds] = [this.#chunk, this.#kinds];
    let to = this.#used;
    for (let at = start, cells = 1; ; at++, cells++) {
      let kind = kinds[bytes[at]!]!;
      if (kind === risky) return false;
      const isSigned = kind === sign;
      if (isSigned) chunk[to++] = bytes[at++]!;
      for (let byte = bytes[at]!; ; byte = bytes[++at]!) {
        kind = kinds[byte]!;
        if (kind !== digit) {
          if (kind === separator || kind === lineEnd) break;
          if (isSigned) return false;
        }
        chunk[to++] = byte;
      }
      if (kind === lineEnd) {
        if (cells === width) this.#used = to;
        return cells === width;
      }
      chunk[to++] = bytes[at]!;
    }
  }

  /** Any row, cell by cell. A short one is filled up, and trailing separators are dropped. */
  #copyCells(row: number, width: number): void {
    const cursor = this.#cursor;
    const { bytes } = cursor;
    cursor.position = this.#table.files[0]!.rowStarts[row]!;
    for (let cell = 0, hasMore = true; cell < width; cell++) {
      if (!hasMore) {
        this.extra();
        continue;
      }
      const from = cursor.position;
      hasMore = cursor.next();
      let to = cursor.position - 1;
      if (bytes[to] === lineFeed && bytes[to - 1] === carriageReturn && to > from) to--;
      this.#reserve(to - from + 1);
      if (cell > 0) this.#chunk[this.#used++] = cursor.separator;
      const mayRun = cursor.start < cursor.end && this.#kinds[bytes[cursor.start]!]! >= separator;
      if (
        cursor.separator === space ||
        (mayRun && (bytes[cursor.start] === quote || isFormula(cursor.text())))
      ) {
        this.text(this.safe.cell(cursor.text()));
      } else for (let at = from; at < to; at++) this.#chunk[this.#used++] = bytes[at]!;
    }
  }
}

/** In the file's own separator, decimal mark and line ends, as UTF-8. */
export function writeCsv(
  table: Table,
  headings: readonly string[],
  extras: readonly ExtraColumn[],
  report: Report,
): Exported {
  const writer = new CsvWriter(table);
  if (table.files.some(({ needsMark }): boolean => needsMark)) writer.text("\ufeff");
  writer.cells(headings);
  writer.endLine();
  const step = Math.ceil(2 ** 14 / headings.length);
  const writeRows = (from: number, to: number): void => {
    for (let row = from; row < to; row++) {
      writer.row(row);
      for (let i = 0; i < extras.length; i++) writer.extra(extras[i]!.values[row]);
      writer.endLine();
    }
  };
  for (let row = 0; row < table.rowCount; row += step) {
    report("Writing rows", row / table.rowCount);
    writeRows(row, Math.min(row + step, table.rowCount));
  }
  writer.flush();
  const isTabs = table.files[0]!.reading.separator === "\t";
  const type = `text/${isTabs ? "tab-separated-values" : "csv"};charset=utf-8`;
  const blob = new Blob(writer.parts, { type });
  return { blob, notices: writer.safe.notices() };
}
