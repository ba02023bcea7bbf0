import { dayMs, formatCount, plural } from "./format.js";
import type { CategoryTrait, ItemTrait, Measure, NumberTrait, Trait } from "./profile.js";

export interface TraitWords {
  /** "Higher body mass". */
  headline: string;
  /** The headline in three parts, of which the middle one is the finding: "Higher". */
  parts: [string, string, string];
  /** "4650 or more in 91% of its rows, 6% of the others. Median 5000, against 3700." */
  evidence: string;
}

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
export function isDistinctive({ strength }: Pick<Trait, "strength">): boolean {
  return strength >= 1;
}

function words(parts: TraitWords["parts"], evidence: string): TraitWords {
  return { headline: parts.join(""), parts, evidence };
}

function ofItsRows(share: number, { size, count }: Trait): string {
  const rows = count < 0.9 * size ? `${plural(count, "row")} with a value` : "rows";
  return `${formatShare(share)} of its ${rows}`;
}

function shares(trait: Trait): string {
  const own = ofItsRows(trait.share, trait);
  return Number.isNaN(trait.otherShare)
    ? own
    : `${own}, ${formatShare(trait.otherShare)} of the others`;
}

/** Of one row there is no share to tell. */
function itemEvidence(trait: Trait): string {
  if (trait.size > 1 || Number.isNaN(trait.otherShare)) return `In ${shares(trait)}.`;
  return trait.otherShare === 0
    ? "In no other row."
    : `In ${formatShare(trait.otherShare)} of the other rows.`;
}

const directions: Readonly<Record<Measure, [string, string]>> = {
  number: ["Lower", "Higher"],
  date: ["Earlier", "Later"],
  latitude: ["Further south", "Further north"],
  longitude: ["Further west", "Further east"],
};

function numberWords(trait: NumberTrait): TraitWords {
  const { column, size, low, high, median, otherMedian, measure } = trait;
  const format = valueFormat([low, high, median], measure);
  const against = Number.isNaN(otherMedian)
    ? ""
    : `, against ${size === 1 ? "a median of " : ""}${format(otherMedian)}`;
  const medians = `${size === 1 ? "" : "Median "}${format(median)}${against}.`;
  if (!isDistinctive(trait)) return words([column, "", ""], medians);
  // A cluster may lack one tail and still share the others' median, which would only confuse.
  const isContrary =
    format(median) === format(otherMedian) ||
    (!Number.isFinite(low) && median > otherMedian) ||
    (!Number.isFinite(high) && median < otherMedian);
  const evidence = (lead: string): string =>
    size === 1 ? medians : `${lead} ${shares(trait)}.${isContrary ? "" : ` ${medians}`}`;
  if (Number.isFinite(low) && Number.isFinite(high)) {
    const band = low === high ? `of ${format(low)}` : `from ${format(low)} to ${format(high)}`;
    return words([`${column} `, band, ""], evidence("In"));
  }
  const isHigh = Number.isFinite(low);
  const [orLess, orMore] = measure === "date" ? ["or earlier", "or later"] : ["or less", "or more"];
  const subject = measure === "latitude" || measure === "longitude" ? ` (${column})` : ` ${column}`;
  const bound = isHigh ? `${format(low)} ${orMore}` : `${format(high)} ${orLess}`;
  if (isContrary && size > 1) return words([`${column} `, bound, ""], evidence("In"));
  return words(["", directions[measure][isHigh ? 1 : 0], subject], evidence(`${bound} in`));
}

/** How a cluster stands to a category or an item: always, mostly, more often, ..., never. */
function frequency({ share, otherShare }: Trait): string {
  if (share < otherShare) return share === 0 ? "never" : share < 0.2 ? "rarely" : "less often";
  return share === 1 ? "always" : share > 0.6 ? "mostly" : "more often";
}

function categoryWords(trait: CategoryTrait): TraitWords {
  const { column, size, value, commonest, commonestShare } = trait;
  // A survey's columns are questions, with a mark of their own at the end.
  const subject = /[?:.]$/.test(column) ? `${column} ` : `${column}: `;
  if (size === 1)
    return words([subject, `“${commonest}”`, ""], commonest === value ? itemEvidence(trait) : "");
  if (!isDistinctive(trait)) {
    return words(
      [subject, `“${commonest}”`, ""],
      `Commonest, in ${ofItsRows(commonestShare, trait)}.`,
    );
  }
  const usual =
    commonest === value ? "" : ` Commonest: “${commonest}” (${formatShare(commonestShare)}).`;
  return words([subject, `${frequency(trait)} “${value}”`, ""], itemEvidence(trait) + usual);
}

function itemWords(trait: ItemTrait): TraitWords {
  const how = frequency(trait);
  let lead = isDistinctive(trait) ? `${how[0]!.toUpperCase()}${how.slice(1)} has ` : "";
  if (trait.size === 1) lead = trait.share === 1 ? "Has " : "Lacks ";
  return words([lead, `“${trait.column}”`, ""], itemEvidence(trait));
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
