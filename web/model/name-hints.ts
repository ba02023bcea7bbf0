// What a column's name says about it. A name is only a hint: the values must agree with it.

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
