import type { NamedSource } from "../state/analysis.js";

/** Long enough for any browser to have begun reading the file. */
const keepMs = 60_000;

export function download(blob: Blob, fileName: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(blob);
  // A table keeps its own separator, and a spreadsheet would take tabs in a .csv for one column.
  const hasTabs = blob.type.startsWith("text/tab-separated-values");
  link.download = hasTabs ? fileName.replace(/\.csv$/, ".tsv") : fileName;
  link.click();
  setTimeout((): void => URL.revokeObjectURL(link.href), keepMs);
}

/** A source's name without its extension, to name what is made from it. */
export function baseName({ name }: NamedSource): string {
  return name.replace(/(\.[a-z]\w{0,7}){1,2}$/i, "") || "data";
}
