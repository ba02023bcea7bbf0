import type { Report } from "../model/progress.js";

/** Short enough that a piece's strings are collected while they are young. */
const pieceLength = 1 << 16;
const piecesInBlob = 64;

/** Gathers text as UTF-8 a piece at a time, so that a file may outgrow the longest string. */
export class TextFile {
  readonly #encoder: TextEncoder = new TextEncoder();
  readonly #report: Report;
  readonly #blobs: Blob[] = [];
  readonly #pieces: BlobPart[] = [];
  #text = "";

  constructor(report: Report) {
    this.#report = report;
  }

  /** `done` is the share of the file that is written with this. */
  write(text: string, done: number): void {
    this.#text += text;
    if (this.#text.length < pieceLength) return;
    this.#pieces.push(this.#encoder.encode(this.#text));
    this.#text = "";
    // As a Blob, finished text leaves the script's memory.
    if (this.#pieces.length === piecesInBlob) this.#blobs.push(new Blob(this.#pieces.splice(0)));
    this.#report("Writing the file", done);
  }

  finish(type: string): Blob {
    return new Blob([...this.#blobs, ...this.#pieces, this.#text], { type });
  }
}
