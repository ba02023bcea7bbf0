// Stands in for binary-formats.ts in the one-file widget, which has no room for those readers.
import { CoppiceError } from "../model/errors.js";

export function readBinary(): never {
  throw new CoppiceError(
    "unsupported-format",
    "The widget reads CSV, TSV and JSON, not xlsx, zip or Parquet. Save the table as CSV.",
  );
}
