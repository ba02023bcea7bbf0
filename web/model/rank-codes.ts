/** A column of numbers as categories, in rising order; NaN has the code -1. */
export function rankCodes(numbers: Float64Array): { codes: Int32Array; categories: string[] } {
  const firstSeen = new Map<number, number>();
  const codes = new Int32Array(numbers.length);
  for (let row = 0; row < numbers.length; row++) {
    const value = numbers[row]!;
    let code = Number.isNaN(value) ? -1 : firstSeen.get(value);
    if (code === undefined) {
      code = firstSeen.size;
      firstSeen.set(value, code);
    }
    codes[row] = code;
  }
  const sorted = Float64Array.from(firstSeen.keys()).sort();
  const rank = new Int32Array(sorted.length);
  sorted.forEach((value, code): void => {
    rank[firstSeen.get(value)!] = code;
  });
  for (let row = 0; row < codes.length; row++) {
    if (codes[row]! >= 0) codes[row] = rank[codes[row]!]!;
  }
  return { codes, categories: Array.from(sorted, String) };
}
