const always =
  /^(?:|#(?:n\/a|na|nv|n\/d|н\/д|[\p{L}/0¡¿]+[!?])|err:\d+|n\/a|n\.a\.?|-?nan|null|<na>|nat|\\n|\?|\.+)$/iu;
const amongNumbers = /^(?:na|none|nil|missing|unknown|undefined|n\.?d\.?|k\.a\.|[-–—_*]+|#+)$/iu;

/** Whether a cell means "no value" wherever it stands. */
export function isMissing(cell: string): boolean {
  return cell.length < 16 && always.test(cell);
}

/** Among numbers or dates, a few more words can only mean "no value". */
export function isMissingNumber(cell: string): boolean {
  return cell.length < 16 && (always.test(cell) || amongNumbers.test(cell));
}

/** Whether a cell means "no value" beside a column's other categories. */
export function isMissingCategory(cell: string, categories: readonly string[]): boolean {
  if (/^[-–—]+$/.test(cell)) return !categories.includes("+");
  if (cell !== "NA") return false;
  // Namibia among countries, North America among regions.
  const codes = categories.filter((other): boolean => /^(?!NA$|YES$)[A-Z]{2,5}$/.test(other));
  const pairs = codes.filter((code): boolean => code.length === 2);
  const isOneOfThem = pairs.some((code): boolean => code !== "NO") || codes.includes("EMEA");
  return !(isOneOfThem && codes.length >= 0.8 * (categories.length - 1));
}

/** The user's own codes. One that is a number matches by value, so -99 covers -99.0. */
export class MissingCodes {
  readonly numbers: readonly number[];
  readonly #texts: ReadonlySet<string>;

  constructor(codes: readonly string[]) {
    const texts = codes.map((code): string => code.trim().toLowerCase()).filter(Boolean);
    this.#texts = new Set(texts);
    this.numbers = texts.map((text): number => +text.replace(",", ".")).filter(Number.isFinite);
  }

  has(cell: string): boolean {
    return this.#texts.size > 0 && this.#texts.has(cell.toLowerCase());
  }
}
