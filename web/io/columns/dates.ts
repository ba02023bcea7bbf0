// Date.parse is of no use here: it depends on the browser and its time zone, and reads "Room 1".

export type DateOrder = "day-first" | "month-first";

const monthNames: readonly RegExp[] = [
  /^(?:jan|jän|ene|gen|янв)/,
  /^(?:fe[bv]|fév|фев)/,
  /^(?:m[aä]r|mrz|mrt|maart|мар)/,
  /^(?:a[pbv]r|апр)/,
  /^(?:ma[yi]|mei|mag|ма[йя])/,
  /^(?:jun|juin|giu|июн)/,
  /^(?:jul|juil|lug|июл)/,
  /^(?:aug|ago|aoû|авг)/,
  /^(?:se[pt]|сен)/,
  /^(?:o[cktu]t|окт)/,
  /^(?:nov|ноя)/,
  /^(?:d[eéi][cz]|дек)/,
];
const clock =
  /(?:^|T|,? (?:at )?)(\d\d?):(\d\d)(?::(\d\d(?:[.,]\d+)?))? ?(?:([ap])\.?m\.?)? ?(?:Z|[A-Z]{3,4})?(?:([-+]\d\d):?(\d\d)?)?$/i;
const weekday = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? /i;

type Day = [year: number, month: number, day: number];

function fullYear(text: string): number {
  return text.length === 4 ? +text : +text + (+text < 69 ? 2000 : 1900);
}

function monthNamed(name: string): number {
  return monthNames.findIndex((pattern): boolean => pattern.test(name.toLowerCase())) + 1;
}

function readDay(text: string, order: DateOrder): Day | undefined {
  let match = /^(\d{4})(?:[-/.]|年) ?(\d\d?)(?:[-/.]|月) ?(\d\d?)日?$|^([12]\d{3})[-/](\d\d)$/.exec(
    text,
  );
  if (match) return [+(match[1] ?? match[4]!), +(match[2] ?? match[5]!), +(match[3] ?? 1)];
  match = /^(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)$/.exec(text);
  if (match) {
    const [year, a, b] = [fullYear(match[4]!), +match[1]!, +match[3]!];
    return order === "day-first" || match[2] === "." ? [year, b, a] : [year, a, b];
  }
  match =
    /^(\d\d?)(?:st|nd|rd|th|\.)?[- /]?(?:de )?(\p{L}{3,10})[.,]?[- /]?(?:de )?(\d{4}|\d\d)$/u.exec(
      text,
    );
  if (match) return [fullYear(match[3]!), monthNamed(match[2]!), +match[1]!];
  match = /^(\p{L}{3,10})\.?[- ](?:(\d\d?)(?:st|nd|rd|th)?,?[- ])?(\d{4})$/u.exec(text);
  return match ? [+match[3]!, monthNamed(match[1]!), +(match[2] ?? 1)] : undefined;
}

function clockMs([
  ,
  hours,
  minutes,
  seconds = "0",
  half,
  zone,
  zoneMinutes = "0",
]: string[]): number {
  const hour = half ? (+hours! % 12) + (half.toLowerCase() === "p" ? 12 : 0) : +hours!;
  if (hour > 24 || +minutes! > 59) return Number.NaN;
  const offset = zone ? +zone * 60 + +`${zone[0]}${zoneMinutes}` : 0;
  return Math.round(((hour * 60 + +minutes! - offset) * 60 + +seconds.replace(",", ".")) * 1000);
}

/** Milliseconds since 1970, in UTC unless a zone is given; NaN if the cell is no date or time. */
export function readDate(cell: string, order: DateOrder): number {
  if (cell.length > 48) return Number.NaN;
  const time = cell.includes(":") ? clock.exec(cell) : null;
  const rest = (time ? cell.slice(0, time.index) : cell).trim().replace(weekday, "");
  if (time && rest === "") return clockMs(time);
  const [year, month, day] = readDay(rest, order) ?? [0, 0, 0];
  if (month < 1 || month > 12 || day < 1) return Number.NaN;
  const midnight = Date.UTC(year, month - 1, day);
  if (midnight >= Date.UTC(year, month, 1)) return Number.NaN;
  return midnight + (time ? clockMs(time) : 0);
}

export function isDate(cell: string): boolean {
  return !Number.isNaN(readDate(cell, "day-first")) || !Number.isNaN(readDate(cell, "month-first"));
}
