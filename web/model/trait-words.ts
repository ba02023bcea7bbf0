import { formatCount } from "./format.js";
import type { CategoryTrait, ItemTrait, Measure, NumberTrait, Trait } from "./profile.js";

export interface TraitWords {
  /** "Higher body mass". */
  headline: string;
  /** "4650 or more in 91% of its rows, 6% of the others. Median 5000 (4050 overall)." */
  evidence: string;
}

const dayMs = 86_400_000;

/** A share as a percentage, which is 0% or 100% only when it is exactly that. */
export function formatShare(share: number): string {
  if (share > 0 && share < 0.005) return "<1%";
  if (share < 1 && share >= 0.995) return ">99%";
  return `${Math.round(share * 100)}%`;
}

/** Writes numbers with as few digits as tell `values` apart (three at least), or dates. */
export function valueFormat(values: number[], measure: Measure): (value: number) => string {
  const finite = [...new Set(values.filter(Number.isFinite))];
  const tellsApart = (format: (value: number) => string): boolean =>
    new Set(finite.map(format)).size === finite.length;
  if (measure === "date") {
    const isShort = Math.max(...finite) - Math.min(...finite) < 3 * dayMs;
    const hasTime = isShort && finite.some((value): boolean => value % dayMs !== 0);
    return (value: number): string =>
      new Date(value)
        .toISOString()
        .slice(0, hasTime ? 19 : 10)
        .replace("T", " ");
  }
  const withDigits =
    (digits: number): ((value: number) => string) =>
    (value: number): string => {
      const size = Math.abs(value);
      if (size !== 0 && (size < 1e-4 || size >= 1e15)) return value.toExponential(digits - 1);
      const wholeDigits = Math.floor(Math.log10(size || 1)) + 1;
      const text = String(Number(value.toPrecision(Math.max(digits, wholeDigits))));
      // Four digits go ungrouped, since they are so often years.
      return text.replace(/\d{5,}(?<!\.\d*)/, (whole): string => formatCount(Number(whole)));
    };
  let digits = 3;
  while (digits < 15 && !tellsApart(withDigits(digits))) digits++;
  return withDigits(digits);
}

/** Whether a trait sets its cluster apart by more than chance or a hair. */
export function isDistinctive({ strength }: Trait): boolean {
  return strength >= 1;
}

function shares({ share, otherShare }: Trait): string {
  const own = `${formatShare(share)} of its rows`;
  return Number.isNaN(otherShare) ? own : `${own}, ${formatShare(otherShare)} of the others`;
}

function numberWords(trait: NumberTrait): TraitWords {
  const { column, low, high, median, overallMedian, measure } = trait;
  const format = valueFormat([low, high, median, overallMedian], measure);
  const medians = `Median ${format(median)} (${format(overallMedian)} overall).`;
  if (!isDistinctive(trait)) return { headline: column, evidence: medians };

  const [lower, higher] = {
    number: [`Lower ${column}`, `Higher ${column}`],
    date: [`Earlier ${column}`, `Later ${column}`],
    latitude: [`Further south (${column})`, `Further north (${column})`],
    longitude: [`Further west (${column})`, `Further east (${column})`],
  }[measure] as [string, string];
  const [orLess, orMore] = measure === "date" ? ["or earlier", "or later"] : ["or less", "or more"];
  const words = (headline: string, range: string): TraitWords => ({
    headline,
    evidence: `${range} in ${shares(trait)}. ${medians}`,
  });
  if (!Number.isFinite(low)) return words(lower, `${format(high)} ${orLess}`);
  if (!Number.isFinite(high)) return words(higher, `${format(low)} ${orMore}`);
  const band = low === high ? `of ${format(low)}` : `from ${format(low)} to ${format(high)}`;
  return { headline: `${column} ${band}`, evidence: `In ${shares(trait)}. ${medians}` };
}

/** How a cluster stands to a category or an item: always, mostly, more often, ..., never. */
function frequency({ share, otherShare }: Trait): string {
  if (share < otherShare) return share === 0 ? "never" : share < 0.2 ? "rarely" : "less often";
  return share === 1 ? "always" : share > 0.6 ? "mostly" : "more often";
}

function categoryWords(trait: CategoryTrait): TraitWords {
  const { column, value, commonest, commonestShare } = trait;
  if (!isDistinctive(trait)) {
    const evidence = `Commonest, in ${formatShare(commonestShare)} of its rows.`;
    return { headline: `${column}: “${commonest}”`, evidence };
  }
  const usual = ` Commonest: “${commonest}” (${formatShare(commonestShare)}).`;
  return {
    headline: `${column}: ${frequency(trait)} “${value}”`,
    evidence: `In ${shares(trait)}.${commonest === value ? "" : usual}`,
  };
}

function itemWords(trait: ItemTrait): TraitWords {
  const how = frequency(trait);
  const lead = isDistinctive(trait) ? `${how[0]!.toUpperCase()}${how.slice(1)} has ` : "";
  return { headline: `${lead}“${trait.column}”`, evidence: `In ${shares(trait)}.` };
}

/** A trait in plain words. One that is not distinctive is told as the cluster's typical value. */
export function describeTrait(trait: Trait): TraitWords {
  switch (trait.kind) {
    case "number":
      return numberWords(trait);
    case "category":
      return categoryWords(trait);
    case "item":
      return itemWords(trait);
  }
}
