import type { Notice } from "../../model/errors.js";
import { plural, quoted } from "../../model/format.js";
import { isMissing, isMissingCategory, type MissingCodes } from "./missing-cells.js";
import type { RawColumn } from "./scan-columns.js";

export interface Categories {
  codes: Int32Array;
  categories: string[];
  missingCount: number;
  notices: Notice[];
}

/** The spellings of one category, with the rows that have each. */
type Spellings = Map<string, number>;

/** A text without what the eye cannot see: Unicode form, spacing and invisible characters. */
export function visibleForm(text: string): string {
  if (/^[!-~]*$/.test(text)) return text;
  return text
    .normalize("NFKC")
    .replace(/\p{Cf}|\0/gu, "")
    .replace(/\s+/g, " ")
    .trim();
}

export function looseForm(text: string): string {
  return visibleForm(text)
    .toLowerCase()
    .replace(/(?<=\p{L}{2})[-_](?=\p{L}{2})/gu, " ")
    .replace(/(?<=\p{L}{2})\.$/u, "");
}

/** In genotypes (AA, Aa, aa) and one-letter codes (A, a) the case is the meaning. */
function isCaseMeant(texts: readonly string[]): boolean {
  if (texts.every((text): boolean => /^(?:([a-z])[/|]?\1)+$/i.test(text))) {
    return (
      texts.some((text): boolean => /[a-z]/.test(text) && /[A-Z]/.test(text)) || texts.length < 3
    );
  }
  return texts.every((text): boolean => /^[a-eg-lo-su-xz]$/i.test(text));
}

function compareKeys(a: string, b: string): number {
  const difference = +a - +b;
  if (difference) return difference;
  const [aIsText, bIsText] = [Number.isNaN(+a), Number.isNaN(+b)];
  return aIsText === bIsText ? (a < b ? -1 : 1) : aIsText ? 1 : -1;
}

/** The commonest text first, and equals in an order that the rows do not decide. */
export function byCount(counts: ReadonlyMap<string, number>): string[] {
  return [...counts]
    .sort(([a, m], [b, n]): number => n - m || (a < b ? -1 : 1))
    .map(([text]): string => text);
}

function mergedNotices(name: string, groups: Iterable<Spellings>): Notice[] {
  const merged = [...groups].filter((spellings): boolean => spellings.size > 1).map(byCount);
  if (merged.length === 0) return [];
  const [usual, other] = merged[0]!;
  const more =
    merged.length > 1
      ? `, and likewise for ${plural(merged.length - 1, "more category", "more categories")}`
      : "";
  const message = `In column ${quoted(name)}, ${quoted(other!)} counts as ${quoted(usual!)}${more}: they differ only in letter case, spacing or form.`;
  return [{ code: "merged-categories", message }];
}

/**
 * Gives each distinct text its category's code, or -1 if it means missing. Categories are sorted,
 * and named by their commonest spelling.
 */
export function groupTexts(
  texts: readonly string[],
  counts: readonly number[],
  name: string,
  missing: MissingCodes,
): Omit<Categories, "missingCount"> {
  const present = texts.filter((text): boolean => !isMissing(text) && !missing.has(text));
  const kept = new Set(present.filter((text): boolean => !isMissingCategory(text, present)));
  const keyOf = isCaseMeant([...kept]) ? visibleForm : looseForm;
  const keys = texts.map((text): string => (kept.has(text) ? keyOf(text) : ""));
  const groups = new Map<string, Spellings>();
  keys.forEach((key, index): void => {
    if (key === "") return;
    const spellings = groups.get(key) ?? new Map();
    groups.set(
      key,
      spellings.set(texts[index]!, (spellings.get(texts[index]!) ?? 0) + counts[index]!),
    );
  });
  const sorted = [...groups.keys()].sort(compareKeys);
  const codeOf = new Map(sorted.map((key, code): [string, number] => [key, code]));
  return {
    codes: Int32Array.from(keys, (key): number => codeOf.get(key) ?? -1),
    categories: sorted.map((key): string => byCount(groups.get(key)!)[0]!),
    notices: mergedNotices(name, groups.values()),
  };
}

/** Reads every cell of a column as a category. The scanned entries become the codes, in place. */
export function textCategories(raw: RawColumn, name: string, missing: MissingCodes): Categories {
  const { numbers } = raw;
  const codes = raw.entries ?? new Int32Array(numbers!.length);
  const texts = raw.texts.sample();
  const counts = texts.map((_, index): number => raw.texts.count(index));
  const entryOfNumber = new Map<number, number>();
  for (let row = 0; numbers && row < codes.length; row++) {
    if (codes[row] !== 0) continue;
    const value = numbers[row]!;
    if (!entryOfNumber.has(value)) {
      entryOfNumber.set(value, texts.push(missing.numbers.includes(value) ? "" : String(value)));
      counts.push(1);
    }
    codes[row] = entryOfNumber.get(value)!;
  }
  const grouped = groupTexts(texts, counts, name, missing);
  let missingCount = 0;
  for (let row = 0; row < codes.length; row++) {
    codes[row] = grouped.codes[codes[row]! - 1]!;
    if (codes[row]! < 0) missingCount++;
  }
  return { ...grouped, codes, missingCount };
}
