// Keeping the names of columns apart, and finding a column by the name that a user gave.
import { CoppiceError } from "./errors.js";
import { quoted, quotedList } from "./format.js";
import type { Column } from "./table.js";

/** `name`, or `name_2` and so on if that is taken. The result is added to `taken`. */
export function uniqueName(name: string, taken: Map<string, number>): string {
  let unique = name;
  while (taken.has(unique)) {
    taken.set(name, taken.get(name)! + 1);
    unique = `${name}_${taken.get(name)}`;
  }
  taken.set(unique, 1);
  return unique;
}

/** The index of the name meant by `wanted`: exactly, or else but for case, spacing and form. */
export function createNameFinder(names: readonly string[]): (wanted: string) => number {
  const loose = (name: string): string =>
    name
      .normalize("NFKC")
      .replace(/[\s_]+/g, " ")
      .trim()
      .toLowerCase();
  const exact = new Map(names.map((name, index): [string, number] => [name, index]));
  let near: Map<string, number> | undefined;
  return (wanted: string): number => {
    if (exact.has(wanted)) return exact.get(wanted)!;
    near ??= new Map(names.map((name, index): [string, number] => [loose(name), index]).reverse());
    return near.get(loose(wanted)) ?? -1;
  };
}

export function unknownColumn(wanted: string, names: readonly string[]): CoppiceError {
  return new CoppiceError(
    "unknown-column",
    `There is no column ${quoted(wanted)}. The columns are ${quotedList(names, 12)}.`,
  );
}

/** Where each of `wanted` stands among `names`. One that is not there is an error. */
export function placesOf(wanted: readonly string[], names: readonly string[]): number[] {
  const find = createNameFinder(names);
  return wanted.map((name): number => {
    if (find(name) < 0) throw unknownColumn(name, names);
    return find(name);
  });
}

export function namesOf(columns: readonly { name: string }[]): string[] {
  return columns.map(({ name }): string => name);
}

export function columnNamed(columns: readonly Column[], name: string): Column {
  return columns[placesOf([name], namesOf(columns))[0]!]!;
}

/** The name of a column that has none: x1 for the first. */
export function numberedName(position: number): string {
  return `x${position + 1}`;
}

export function numberedNames(count: number): string[] {
  return Array.from({ length: count }, (_, at): string => numberedName(at));
}
