import { CoppiceError, type Notice } from "../../model/errors.js";
import { checkFileSize } from "../../model/limits.js";
import { invalidValue } from "../../model/parameters.js";
import { carriageReturn, lineFeed } from "./cell-cursor.js";
import { nameEncoding } from "./name-encoding.js";

export interface Utf8Text {
  /** Without a byte-order mark. */
  bytes: Uint8Array;
  /** The encoding that the file came in. */
  encoding: string;
  /** Whether it came with a byte-order mark or in another encoding. */
  needsMark: boolean;
  notices?: Notice[];
}

const chunkBytes = 2 ** 20;

export function concatenate(parts: readonly Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(parts.reduce((sum, part): number => sum + part.length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}

function decoderFor(encoding: string): TextDecoder {
  try {
    return new TextDecoder(encoding);
  } catch {
    throw invalidValue("encoding", "a name such as utf-8, utf-16le or windows-1252", encoding);
  }
}

function transcode(bytes: Uint8Array, decoder: TextDecoder): Uint8Array {
  const encoder = new TextEncoder();
  const parts: Uint8Array[] = [];
  let length = 0;
  for (let at = 0; at < bytes.length; at += chunkBytes) {
    const text = decoder.decode(bytes.subarray(at, at + chunkBytes), { stream: true });
    parts.push(encoder.encode(text));
    length += parts.at(-1)!.length;
    checkFileSize(length / 3);
  }
  return concatenate([...parts, encoder.encode(`${decoder.decode()}\n`)]);
}

function checkIsText(bytes: Uint8Array): void {
  const head = bytes.subarray(0, 4096);
  const controls = head.filter((byte): boolean => byte < 9 || (byte > 13 && byte < 26)).length;
  if (controls <= 2 + head.length / 20) return;
  throw new CoppiceError(
    "not-a-table",
    "This is a binary file, not a table. If it is UTF-16 text without a byte-order mark, set the encoding to utf-16le.",
  );
}

/** The file as UTF-8 that ends with a line end. A file that already is so is not copied. */
export async function toUtf8(file: Uint8Array, given: string | undefined): Promise<Utf8Text> {
  const hasMark = file[0] === 0xef && file[1] === 0xbb && file[2] === 0xbf;
  const decoder = decoderFor(given ?? (hasMark ? "utf-8" : await nameEncoding(file)));
  const { encoding } = decoder;
  let bytes = encoding === "utf-8" ? file.subarray(hasMark ? 3 : 0) : transcode(file, decoder);
  checkIsText(bytes);
  if (bytes.at(-1) !== lineFeed && bytes.at(-1) !== carriageReturn) {
    bytes = concatenate([bytes, Uint8Array.of(lineFeed)]);
  }
  const isGuess = given === undefined && !encoding.startsWith("utf-");
  const message = `The text was read as ${encoding}. If letters look wrong, set the encoding.`;
  const notices = isGuess ? [{ code: "guessed-encoding", message }] : [];
  return { bytes, encoding, needsMark: hasMark || encoding !== "utf-8", notices };
}
