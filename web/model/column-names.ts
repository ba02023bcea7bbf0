// What a column's name says about it. A name is only a hint: the values must agree with it.
import { CoppiceError } from "./errors.js";
import { quoted, quotedList } from "./format.js";
import type { Column } from "./table.js";

/** "decimalLatitude" and "Decimal_latitude (°)" both as "decimal latitude". */
export function wordsOf(name: string): string {
  return name
    .slice(0, 200)
    .normalize("NFKC")
    .replace(/(?<=.)[([].*$/, "")
    .replace(/(?<=\p{Ll})(?=\p{Lu})|(?<=\p{L})(?=\d)/gu, " ")
    .toLowerCase()
    .replace(/[^\p{L}\d#]+/gu, " ")
    .trim();
}

const hints = {
  latitude: /(?:^| )(?:lat|latitude?|latitudine|breitengrad|широта|纬度|緯度)(?: |$)/,
  longitude:
    /(?:^| )(?:lon|lng|long|longitude?|longitudine|längengrad|laengengrad|долгота|经度|経度)(?: |$)/,
  identifier:
    /(?:^| )(?:id|ids|uuid|guid|identifier|zip|zipcode|postcode|plz|fips|isbn|sku|ssn)(?: \d+)?$|^id (?!\d)|(?:user|customer|respondent|sample|subject|patient|object|record|row|case|order|product|item)id$|^(?:idx|fid|row ?names?|index level \d+|unnamed \d+|#)$/,
  place:
    /(?:^| )(?:location|geolocation|coordinates|coords|gps|geo ?point|lat ?lo?ng?|lo?ng? ?lat)(?: |$)/,
  /** These also name measures ("heat index", "ring number"), so the values must be mostly distinct. */
  serial: /(?:^| )(?:number|no|nr|num|index|code|key|phone|row|#)$/,
  naming: /(?:^| )(?:name|names|title|sample|strain|isolate|file|email|url|address)$/,
  remark: /(?:^| )(?:comments?|notes?|remarks?|description)$/,
  year: /^(?:year|yr|jahr|año|année|anno|год)$/,
  date: /(?:^| )(?:date|datum|fecha|timestamp|datetime|дата)(?: |$)/,
  moment: /^(?:time|created|updated|epoch)$|^(?:created|updated) at$/,
  occasion:
    /^(?:since|until|when|day|month|born|dob|birthday|start|end|joined|due|signup)$|ed (?:on|at)$| since$/,
  /** An answer that is already known, which would decide the clusters if it took part. */
  label: /^(?:class|labels?(?: \d+)?|target|cluster(?: .*)?)$/,
  axis: /^(?:(?:coord|pos|position|centroid|center|centre|utm) )?(?:[xyz](?: [123])?|easting|northing)(?: coord| coordinate| pos| position)?$/,
  component: /^(?:pc|pca|umap|t ?sne|mds|nmds|dim|component) \d+$/,
  embedding: /^(?:emb|embed|embeddings?|vec|vector) \d+$/,
} as const satisfies Record<string, RegExp>;

/** Several hints are tried on one name in a row. */
let latest = { name: "", words: "" };

export function isNamed(hint: keyof typeof hints, name: string): boolean {
  if (latest.name !== name) latest = { name, words: wordsOf(name) };
  return hints[hint].test(latest.words);
}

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

export function columnNamed(columns: readonly Column[], name: string): Column {
  const names = columns.map((column): string => column.name);
  const column = columns[createNameFinder(names)(name)];
  if (!column) throw unknownColumn(name, names);
  return column;
}
