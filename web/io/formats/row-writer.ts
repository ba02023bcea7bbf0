import { checkColumnCount, checkFileSize } from "../../model/limits.js";
import { quoteCell } from "../safe-cell.js";
import { concatenate } from "../text/utf8.js";

const flushLength = 2 ** 16;

function textOf(value: unknown): string {
  if (value === null || value === undefined) return "";
  if (typeof value === "number") {
    // A long run of digits would be taken for an identifier.
    return Math.abs(value) >= 1e15 && !Number.isSafeInteger(value)
      ? value.toExponential()
      : String(value);
  }
  if (value instanceof Date) {
    return Number.isNaN(+value)
      ? ""
      : value
          .toISOString()
          .replace(/(?:T00:00:00)?\.000Z$|Z$/, "")
          .replace("T", " ");
  }
  if (value instanceof Uint8Array) return new TextDecoder().decode(value);
  if (typeof value !== "object") return String(value);
  return JSON.stringify(value, (_, part): unknown =>
    typeof part === "bigint" ? String(part) : part,
  );
}

/** Gathers the values of a typed format as comma-separated text. */
export class RowWriter {
  /** The columns in which a true number was written with a point. */
  readonly pointColumns: Set<number> = new Set();
  readonly #parts: Uint8Array[] = [];
  readonly #encoder: TextEncoder = new TextEncoder();
  #pending = "";
  #length = 0;

  add(values: readonly unknown[], width: number = values.length): void {
    checkColumnCount(width);
    let line = "";
    let last = 0;
    for (let i = 0; i < values.length; i++) {
      const value = values[i];
      if (value === undefined) continue;
      line +=
        ",".repeat(i - last) +
        (typeof value === "number" ? textOf(value) : quoteCell(textOf(value), ","));
      last = i;
      if (typeof value === "number" && !Number.isInteger(value)) this.pointColumns.add(i);
    }
    this.#pending += `${line}${",".repeat(Math.max(0, width - 1 - last))}\n`;
    if (this.#pending.length > flushLength) this.#flush();
  }

  /** The text, below that of `above`. */
  finish(above?: RowWriter): Uint8Array {
    this.#pending += "\n";
    this.#flush();
    return concatenate(above ? [above.finish().subarray(0, -1), ...this.#parts] : this.#parts);
  }

  #flush(): void {
    this.#parts.push(this.#encoder.encode(this.#pending));
    this.#pending = "";
    this.#length += this.#parts.at(-1)!.length;
    checkFileSize(this.#length);
  }
}
