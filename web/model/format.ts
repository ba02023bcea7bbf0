/** 12345 as "12,345". */
export function formatCount(count: number): string {
  return String(Math.round(count)).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** A measurement to three significant digits. Intl would take 20 ms of a short command to set up. */
export function formatNumber(value: number): string {
  const size = Math.abs(value);
  if (size !== 0 && (size < 1e-4 || size >= 1e9)) return value.toExponential(2);
  return size >= 999.5 ? formatCount(value) : String(+value.toPrecision(3));
}

/** "1 row", "2 rows". */
export function plural(count: number, one: string, many: string = `${one}s`): string {
  return `${formatCount(count)} ${count === 1 ? one : many}`;
}

/** A user's text in quotes, on one line, without control characters and cut short if long. */
export function quoted(text: string): string {
  return `"${(text.length > 60 ? `${text.slice(0, 57)}…` : text).replace(/\p{Cc}+/gu, " ")}"`;
}

/** `"a", "b" and 3 more`. */
export function quotedList(texts: readonly string[], most: number = 5): string {
  const items = texts.slice(0, texts.length > most + 1 ? most : undefined).map(quoted);
  if (texts.length > items.length) items.push(`${formatCount(texts.length - most)} more`);
  return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} and ${items.at(-1)}`;
}

/** At most so many letters, the last of them an ellipsis if any were left out. */
export function shortened(words: string, letters: number): string {
  const kept = [...words.slice(0, 2 * letters + 2)];
  return kept.length > letters ? `${kept.slice(0, letters - 1).join("")}…` : words;
}

export const dayMs: number = 86_400_000;
