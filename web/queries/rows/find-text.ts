// Finds text in a table without making a string of every cell: the file's own bytes are searched,
// a block at a time, for the bytes of each spelling of the text.
import { CellCursor } from "../../io/text/cell-cursor.js";
import type { Report } from "../../model/progress.js";
import type { Table, TableFile } from "../../model/table.js";

const blockBytes = 1 << 22;
/** One character for each byte, so that a match's place in a block is its place in the file. */
const asCharacters: TextDecoder = new TextDecoder("latin1");

/** The form in which texts are compared. */
export function folded(text: string): string {
  return text.normalize("NFC").toLowerCase();
}

function bytePattern(text: string): RegExp {
  const escaped = (spelling: string): string =>
    asCharacters.decode(new TextEncoder().encode(spelling)).replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  const parts = Array.from(text, (character): string => {
    if (character === '"') return '""?';
    const cases = [character, character.toUpperCase()];
    const spellings = new Set([...cases, ...cases.map((one): string => one.normalize("NFD"))]);
    return spellings.size === 1
      ? escaped(character)
      : `(?:${[...spellings].map(escaped).join("|")})`;
  });
  return new RegExp(parts.join(""), "g");
}

function rowTester({ bytes, reading }: TableFile, text: string): (start: number) => boolean {
  const cursor = new CellCursor(bytes, reading.separator);
  return (start): boolean => cursor.row(start).some((cell): boolean => folded(cell).includes(text));
}

/** The first file's rows lie in order, so each match is in the row that starts last before it. */
function markOwnRows(file: TableFile, text: string, found: Uint8Array, report: Report): void {
  const { bytes, rowStarts, reading } = file;
  const [pattern, holdsText] = [bytePattern(text), rowTester(file, text)];
  // Such a match may span cells, and one after the last row's start may be in a footer.
  const isDoubtful = text.includes(reading.separator) || text.includes('"');
  const last = found.length - 1;
  for (let row = 0; row <= last; ) {
    const from = rowStarts[row]!;
    let end = row + 1;
    while (end <= last && rowStarts[end]! - from < blockBytes) end++;
    const block = asCharacters.decode(
      bytes.subarray(from, end > last ? undefined : rowStarts[end]),
    );
    for (pattern.lastIndex = 0; row < end && pattern.test(block); ) {
      const at = from + pattern.lastIndex - 1;
      while (row < last && rowStarts[row + 1]! <= at) row++;
      if ((!isDoubtful && row < last) || holdsText(rowStarts[row]!)) found[row] = 1;
      if (++row < end) pattern.lastIndex = rowStarts[row]! - from;
    }
    row = end;
    report("Searching", row / found.length);
  }
}

function markJoinedRows(file: TableFile, text: string, found: Uint8Array, report: Report): void {
  const holdsText = rowTester(file, text);
  const known = new Map<number, boolean>();
  for (let row = 0; row < found.length; row++) {
    if (row % 65_536 === 0) report("Searching the joined file", row / found.length);
    const start = file.rowStarts[row]!;
    if (!known.has(start)) known.set(start, holdsText(start));
    if (known.get(start)) found[row] = 1;
  }
}

/** 1 for each row with a cell that contains `text`, which is folded and not empty. */
export function rowsWithText({ files, rowCount }: Table, text: string, report: Report): Uint8Array {
  const found = new Uint8Array(rowCount);
  for (const file of files)
    (file === files[0] ? markOwnRows : markJoinedRows)(file, text, found, report);
  return found;
}
