import { CoppiceError } from "./errors.js";
import { formatCount } from "./format.js";

export const limits = { bytes: 500 * 2 ** 20, rows: 10_000_000, columns: 20_000 } as const;

export function checkFileSize(bytes: number): void {
  if (bytes <= limits.bytes) return;
  throw new CoppiceError(
    "file-too-large",
    `The data is over the limit of ${limits.bytes / 2 ** 20} MB. Use fewer rows or columns.`,
  );
}

export function checkRowCount(rows: number): void {
  if (rows <= limits.rows) return;
  throw new CoppiceError(
    "too-many-rows",
    `The data is over the limit of ${formatCount(limits.rows)} rows. Use a sample of it.`,
  );
}

export function checkColumnCount(columns: number): void {
  if (columns <= limits.columns) return;
  throw new CoppiceError(
    "too-many-columns",
    `The data is over the limit of ${formatCount(limits.columns)} columns. Use fewer, or check the separator.`,
  );
}
