// Points as Python prints them or a textbook lists them: (1.5, 2), (3, 4) or [[1.5 2.] [3. 4.]].
import { lineFeed, space } from "../text/cell-cursor.js";

export function looksLikePoints(opening: string): boolean {
  return (
    /^\s*(?:\[?\s*\([-+.\de]+(?:, ?[-+.\de]+)+\)(?=\s*[,(]|\s*$)|\[\[ *[-+.\de]+ +[-\d])/.test(
      opening,
    ) && !/[^-+.\de,\s()[\]]|\.{3}/.test(opening)
  );
}

/** A line for each point, with spaces between its numbers. */
export function pointLines(bytes: Uint8Array): Uint8Array {
  const kinds = Uint8Array.from({ length: 256 }, (_, byte): number => {
    const character = String.fromCharCode(byte);
    return /[)\]]/.test(character) ? lineFeed : /[([,\r\n]/.test(character) ? space : byte;
  });
  return bytes.map((byte, at): number => (at === bytes.length - 1 ? lineFeed : kinds[byte]!));
}
