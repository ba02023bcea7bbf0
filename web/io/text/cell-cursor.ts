// Finds cells in delimited UTF-8 text without copying them. A CSV library makes a string of every
// cell and does not say where a row starts; a large table needs neither strings nor a second copy.

export const lineFeed: number = 10;
export const carriageReturn: number = 13;
export const quote: number = 34;
export const space: number = 32;
const tab = 9;

const decoder: TextDecoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** The text of a cell whose content, inside any quotes, is `bytes[start]` up to `bytes[end]`. */
export function cellText(bytes: Uint8Array, start: number, end: number): string {
  if (start === end) return "";
  const text = decoder.decode(bytes.subarray(start, end));
  return bytes[start - 1] === quote ? text.replaceAll('""', '"') : text;
}

/**
 * Follows RFC 4180, and also takes what people type: any line end, padding around a cell, and a
 * quote inside an unquoted cell. The text must end with a line end.
 */
export class CellCursor {
  readonly bytes: Uint8Array;
  readonly view: DataView;
  readonly length: number;
  /** A space stands for any run of spaces and tabs. */
  readonly separator: number;
  /** Where the next cell begins. */
  position = 0;
  /** The latest cell's content, without padding or quotes. */
  start = 0;
  end = 0;
  /** Set once a quote has been met that opens a cell and does not close it. */
  hasOpenQuote = false;
  /** A tab is padding, unless tabs separate the cells. */
  readonly #padding: number;
  readonly #otherSeparator: number;

  constructor(bytes: Uint8Array, separator: string) {
    this.bytes = bytes;
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.length = bytes.length;
    this.separator = separator.charCodeAt(0);
    this.#padding = this.separator === tab ? space : tab;
    this.#otherSeparator = this.separator === space ? tab : this.separator;
  }

  /** Takes one cell, and tells whether its row has another. */
  next(): boolean {
    const { bytes } = this;
    let at = this.#skipPadding(this.position);
    const after = bytes[at] === quote ? this.#takeQuoted(at) : -1;
    if (after >= 0) at = after;
    else {
      this.start = at;
      while (!this.#endsCell(bytes[at]!)) at++;
      let end = at;
      while (end > this.start && this.#isPadding(bytes[end - 1]!)) end--;
      this.end = end;
    }
    if (this.separator === space) at = this.#skipPadding(at);
    const byte = bytes[at];
    if (byte === lineFeed || byte === carriageReturn) {
      this.position = byte === carriageReturn && bytes[at + 1] === lineFeed ? at + 2 : at + 1;
      return false;
    }
    this.position = this.separator === space ? at : at + 1;
    return true;
  }

  text(): string {
    return cellText(this.bytes, this.start, this.end);
  }

  /** The cells of the row that begins at `start`, or the first `most` of them. */
  row(start: number, most: number = Number.POSITIVE_INFINITY): string[] {
    const cells: string[] = [];
    this.position = start;
    for (let hasMore = start < this.bytes.length; hasMore && cells.length < most; ) {
      hasMore = this.next();
      cells.push(this.text());
    }
    return cells;
  }

  #endsCell(byte: number): boolean {
    return (
      byte === this.separator ||
      byte === lineFeed ||
      byte === carriageReturn ||
      byte === this.#otherSeparator
    );
  }

  #isPadding(byte: number): boolean {
    return byte === space || byte === this.#padding;
  }

  #skipPadding(from: number): number {
    let at = from;
    while (this.#isPadding(this.bytes[at]!)) at++;
    return at;
  }

  /** Where a quoted cell's separator stands, or -1 if the quotes are just part of its text. */
  #takeQuoted(open: number): number {
    const { bytes } = this;
    let spansLines = false;
    for (let at = open + 1; at < bytes.length; at++) {
      const byte = bytes[at];
      if (byte === lineFeed || byte === carriageReturn) spansLines = true;
      if (byte !== quote || bytes[++at] === quote) continue;
      const after = this.separator === space ? at : this.#skipPadding(at);
      if (!this.#endsCell(bytes[after]!)) break;
      this.start = open + 1;
      this.end = at - 1;
      return after;
    }
    this.hasOpenQuote ||= spansLines;
    return -1;
  }
}
