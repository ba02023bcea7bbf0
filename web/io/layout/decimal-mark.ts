import { CoppiceError, type Notice } from "../../model/errors.js";
import { formatCount, quoted } from "../../model/format.js";
import type { DecimalMark } from "../../model/table.js";
import { markOf, otherMark, splitNumber } from "../columns/written-number.js";
import { lineAt } from "../text/row-index.js";
import { kindOf, type Row, share } from "./sample.js";

export interface Marks {
  decimal: DecimalMark;
  /** One for each column. */
  marks: DecimalMark[];
  notices: Notice[];
}

interface Evidence {
  ".": number;
  ",": number;
  /** A cell such as 1.234, which reads both ways, and the mark in it. */
  doubtful?: { cell: string; mark: DecimalMark; start: number };
  hasWholeNumbers: boolean;
}

function evidenceOf(rows: readonly Row[], column: number): Evidence {
  const evidence: Evidence = { ".": 0, ",": 0, hasWholeNumbers: false };
  let words = 0;
  for (const { cells, start } of rows) {
    const cell = cells[column] ?? "";
    if (/^\d*$/.test(cell)) {
      evidence.hasWholeNumbers ||= cell !== "";
      continue;
    }
    const number = splitNumber(cell);
    const mark = number && markOf(number);
    if (mark === "either") {
      evidence.doubtful ??= { cell, mark: /,/.test(number!.digits) ? "," : ".", start };
    } else if (mark) evidence[mark]++;
    else if (kindOf(cell) === "word") words++;
    // A few decisive cells settle it.
    if (Math.abs(evidence["."] - evidence[","]) > 20) break;
  }
  return words * 2 > rows.length ? { ".": 0, ",": 0, hasWholeNumbers: false } : evidence;
}

function verdict(evidence: Evidence): DecimalMark | undefined {
  if (evidence["."] === evidence[","]) return undefined;
  return evidence["."] > evidence[","] ? "." : ",";
}

/** With no number to settle it, the separator tells which convention the file follows, or nothing does. */
function settleDoubt(
  bytes: Uint8Array,
  evidence: readonly Evidence[],
  separator: string,
): Omit<Marks, "marks"> {
  const doubts = evidence.filter(({ doubtful }): boolean => !!doubtful);
  const doubt = doubts.find(({ doubtful }): boolean => doubtful!.mark === ",") ?? doubts[0];
  const usual = separator === ";" ? "," : ".";
  if (!doubt) return { decimal: usual, notices: [] };
  const { cell, mark, start } = doubt.doubtful!;
  const place = `Line ${formatCount(lineAt(bytes, start))}: ${quoted(cell)}`;
  if (mark === "." && separator !== ";" && (separator === "," || !doubt.hasWholeNumbers)) {
    return { decimal: ".", notices: [] };
  }
  if (mark === "," && (separator === "," || separator === ";")) {
    const message = `${place} was read with "," as the ${usual === "," ? "decimal" : "thousands"} mark. If that is wrong, set the decimal mark to "${otherMark(usual)}".`;
    return { decimal: usual, notices: [{ code: "assumed-decimal-mark", message }] };
  }
  throw new CoppiceError(
    "ambiguous-number",
    `${place} could have decimals or thousands, and no other number settles it. Set the decimal mark: "${mark}" for decimals, "${otherMark(mark)}" for thousands.`,
  );
}

interface Known {
  separator: string;
  decimal: DecimalMark | undefined;
  pointColumns: ReadonlySet<number> | undefined;
}

export function sniffMarks(
  bytes: Uint8Array,
  rows: readonly Row[],
  width: number,
  { separator, decimal: given, pointColumns }: Known,
): Marks {
  const evidence = Array.from(
    { length: width },
    (_, column): Evidence => evidenceOf(given || pointColumns?.has(column) ? [] : rows, column),
  );
  const verdicts = evidence.map(verdict);
  const known = verdicts.filter(Boolean);
  const commas = share(known, (mark): boolean => mark === ",");
  const usual = commas > 0.5 || (commas === 0.5 && separator === ";") ? "," : ".";
  const { decimal, notices }: Omit<Marks, "marks"> =
    given || known.length > 0
      ? { decimal: given ?? usual, notices: [] }
      : settleDoubt(bytes, evidence, separator);
  const marks = verdicts.map(
    (mark, column): DecimalMark => (pointColumns?.has(column) ? "." : (mark ?? decimal)),
  );
  return { decimal: pointColumns?.size ? "." : decimal, marks, notices };
}
