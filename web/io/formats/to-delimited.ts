// Tells a file's format by its content, since names mislead, and turns it into delimited text.
// biome-ignore-all lint/suspicious/noControlCharactersInRegex: the signatures of files are bytes.
import { CoppiceError } from "../../model/errors.js";
import { checkFileSize } from "../../model/limits.js";
import type { ReadOptions } from "../../model/options.js";
import type { Report } from "../../model/progress.js";
import { readBinary } from "../binary-formats.js";
import type { Delimited } from "../layout/lay-out.js";
import { concatenate, toUtf8 } from "../text/utf8.js";
import { unlessDamaged } from "./damaged.js";
import { looksLikeJson, readJson } from "./json.js";
import { looksLikePoints, pointLines } from "./printed-points.js";

const saveAs = "Save it as CSV or xlsx.";
const unpack = "Unpack it first, or use gzip.";
const strangers: readonly [signature: RegExp, what: string, remedy?: string][] = [
  [/^%PDF-/, "a PDF", "Copy its table into a spreadsheet and save that."],
  [/^(?:\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*)/s, "a picture"],
  [/^\xd0\xcf\x11\xe0/, "an old or password-protected Office file", saveAs],
  [/^\{\\rtf/, "a rich-text document", "Save it as plain text."],
  [/^SQLite format/, "an SQLite database", "Export one table as CSV."],
  [
    /^(?:ARROW1\0|FEA1\0|\x93NUMPY|\x89HDF|\$FL[23]@|<stata_dta>|RD[XA][23]\n)/,
    "a data file of another program",
    "Save it as CSV or Parquet.",
  ],
  [
    /^(?:BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd)|^.{257}ustar/s,
    "an archive",
    unpack,
  ],
  [
    /^(?:\xef\xbb\xbf)?\s*<(?:!doctype|html|\?xml|svg|table)\b/i,
    "a web page or XML",
    "Copy its table and paste it, or save it as CSV.",
  ],
];

function opening(bytes: Uint8Array): string {
  return String.fromCharCode(...bytes.subarray(0, 300));
}

async function gunzip(bytes: Uint8Array, report: Report): Promise<Uint8Array> {
  const stream = new Blob([bytes as Uint8Array<ArrayBuffer>]).stream();
  const reader = stream.pipeThrough(new DecompressionStream("gzip")).getReader();
  // The last four bytes give the unpacked size.
  const stated = new DataView(bytes.buffer, bytes.byteOffset).getUint32(bytes.length - 4, true);
  const parts: Uint8Array[] = [];
  for (let length = 0; ; ) {
    const { done, value } = await reader.read();
    if (done) return concatenate(parts);
    parts.push(value);
    length += value.length;
    checkFileSize(length);
    report("Unpacking", Math.min(length / stated, 1));
  }
}

export async function toDelimited(
  file: Uint8Array,
  options: ReadOptions,
  report: Report,
): Promise<Delimited> {
  const isGzip = /^\x1f\x8b../s.test(opening(file));
  let bytes = isGzip ? await unlessDamaged("gzip file", () => gunzip(file, report)) : file;
  if (/^(?:PK\x03\x04|PAR1[\0-\x1f])/.test(opening(bytes))) {
    const content = await readBinary(bytes, options, report);
    if (!(content instanceof Uint8Array)) return content;
    bytes = content;
  }
  const stranger = strangers.find(([signature]): boolean => signature.test(opening(bytes)));
  if (stranger) {
    const [, what, remedy = "Use a CSV, xlsx, JSON or Parquet file."] = stranger;
    throw new CoppiceError(
      "not-a-table",
      `This is ${what}, not a table that can be read. ${remedy}`,
    );
  }
  const text = await toUtf8(bytes, options.encoding);
  if (looksLikePoints(opening(text.bytes)))
    return { ...text, bytes: pointLines(text.bytes), format: "text" };
  if (!looksLikeJson(opening(text.bytes))) return { ...text, format: "text" };
  return unlessDamaged("JSON file", (): Delimited => readJson(text, report));
}
