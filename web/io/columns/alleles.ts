// Allele profiles: one column a locus, whose whole numbers are names. Nearby numbers are not alike.
import { isNamed } from "../../model/name-hints.js";
import { rankCodes } from "../../model/rank-codes.js";
import { share } from "../layout/sample.js";
import { tally, unreadable, unreadableNotices } from "./column-values.js";
import { isMissing, type MissingCodes } from "./missing-cells.js";
import type { RawColumn } from "./scan-columns.js";
import type { Typed } from "./type-column.js";

/** What chewBBACA and its kin write where no allele was called. */
const noCall = /^(?:LNF|PLOT[35]?|LOTSC|NIPH(?:EM)?|ALM|ASM|PAMA)$/;
const newAllele = /^(?:INF-|~)?\*?(\d+)$/;
const locusName = /^(?:[a-z]{3}[A-W]\d?|.*\.fasta|(?:locus|loci|allele)[ _-]?\d+)$|^Locus/;
/** Such as lmo0002, though columns of counts are named so too. */
const locusTag = /^[a-z]{2,8}_?\d{4,5}$/i;
const fewestLoci = 5;
const sampleRows = 120;
const sampleLoci = 100;

/** Any short word stands for "not called". */
function alleleOf(text: string): number {
  const digits = newAllele.exec(text.normalize("NFKC"))?.[1];
  if (digits) return +digits;
  return /^\D{0,8}$/.test(text) || noCall.test(text) || isMissing(text) ? Number.NaN : unreadable;
}

/** Sequence types, clonal complexes and the like stand beside the loci. */
function isOtherColumn(name: string): boolean {
  const hints = ["identifier", "year", "label", "naming"] as const;
  return /^(?:ST|cgST|CC|CT)$/.test(name) || hints.some((hint): boolean => isNamed(hint, name));
}

function mayBeLocus(raw: RawColumn): boolean {
  const { numbers, texts } = raw;
  if (!numbers || texts.size >= 1000) return false;
  for (let row = 0; row < numbers.length; row++) {
    if (numbers[row] !== numbers[row]! >>> 0 && numbers[row] !== -1) return false;
  }
  const strange = raw.texts.sample().filter((text): boolean => alleleOf(text) === unreadable);
  return strange.length <= 1 || strange.length < numbers.length / 50;
}

/** Related isolates agree exactly at most loci, though each locus has many values. Counts do not. */
function haveCloseRelatives(loci: readonly RawColumn[], rowCount: number): boolean {
  const count = Math.min(rowCount, sampleRows);
  const some = loci.filter((_, i): boolean => i % Math.ceil(loci.length / sampleLoci) === 0);
  const rows = Array.from({ length: count }, (_, i): number[] => {
    const row = Math.floor((i * rowCount) / count);
    return some.map(({ numbers, entries }): number => (entries?.[row] ? -1 : numbers![row]!));
  });
  const values = rows.flat();
  const largest = values.reduce((a, b): number => Math.max(a, b), 0);
  const isBackground = (value: number, most: number): boolean =>
    share(values, (other): boolean => other === value) > most;
  if (largest <= 10 || isBackground(0, 0.25) || isBackground(largest, 0.2)) return false;
  const hasRelative = (row: number[]): boolean =>
    rows.some((other): boolean => {
      let agreeing = 0;
      for (let i = 0; i < row.length; i++) if (row[i] === other[i]) agreeing++;
      return (
        agreeing >= 0.7 * row.length &&
        (agreeing < row.length || (other !== row && loci.length > sampleLoci))
      );
    });
  return share(rows, hasRelative) > 0.3;
}

/** The columns that are loci, if the table is one of allele profiles. */
export function findLoci(
  columns: readonly RawColumn[],
  names: readonly string[],
  rowCount: number,
): Set<RawColumn> {
  const loci =
    columns.length < fewestLoci
      ? []
      : columns.filter((raw, index): boolean => !isOtherColumn(names[index]!) && mayBeLocus(raw));
  if (loci.length < Math.max(fewestLoci, columns.length * 0.5)) return new Set();
  const isAlleles =
    share(names, (name): boolean => locusName.test(name)) >= 0.4 ||
    loci.some((raw): boolean => raw.texts.sample().some((text): boolean => noCall.test(text))) ||
    ((loci.length >= 20 || share(names, (name): boolean => locusTag.test(name)) > 0.5) &&
      haveCloseRelatives(loci, rowCount));
  return new Set(isAlleles ? loci : []);
}

export function typeLocus(raw: RawColumn, name: string, missing: MissingCodes): Typed {
  const values = Float64Array.from(raw.texts.sample(), (text): number =>
    missing.has(text) ? Number.NaN : alleleOf(text),
  );
  const notices = unreadableNotices(raw, tally(raw.texts, values, 0, []), name, "code");
  const numbers = raw.numbers!;
  let missingCount = 0;
  for (let row = 0; row < numbers.length; row++) {
    const value = raw.entries?.[row] ? values[raw.entries[row]! - 1]! : numbers[row]!;
    const isCalled = value > 0 && value !== unreadable && !missing.numbers.includes(value);
    numbers[row] = isCalled ? value : Number.NaN;
    if (!isCalled) missingCount++;
  }
  return { role: "category", isLocus: true, missingCount, notices, ...rankCodes(numbers) };
}
