import { formatCount, plural } from "../model/format.js";
import type { Progress } from "../model/progress.js";
import type { Cut } from "../model/result.js";

function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

function describeDuration(seconds: number): string {
  if (seconds < 90)
    return plural(seconds < 20 ? Math.ceil(seconds) : 5 * Math.ceil(seconds / 5), "second");
  if (seconds < 5400) return plural(Math.round(seconds / 60), "minute");
  return plural(Math.round(seconds / 3600), "hour");
}

export function describeProgress(progress: Progress | undefined): string {
  const { stage: doing = "Working", secondsLeft = 0 } = progress ?? {};
  return secondsLeft < 1 ? `${doing}…` : `${doing}, about ${describeDuration(secondsLeft)} left`;
}

/** What follows "N clusters". `sizes` starts at label 0, and then decreases. */
export function describeSizes(sizes: Int32Array): string {
  const [left, largest, smallest] = [sizes[0]!, sizes[1], sizes.at(-1)!];
  if (largest === undefined) return `in ${plural(left, "row")}`;
  const others = left > 0 ? `, and ${plural(left, "row")} in none` : "";
  if (sizes.length === 2) return `of ${plural(largest, "row")}${others}`;
  if (largest === smallest) return `of ${plural(largest, "row")} each${others}`;
  const word = sizes.length === 3 ? "and" : "to";
  return `of ${formatCount(smallest)} ${word} ${plural(largest, "row")}${others}`;
}

/** What an edge's length is counted in, where the distance says. */
export function lengthUnit(metric: unknown): string | undefined {
  return { haversine: "km", hamming: "differences" }[String(metric)];
}

/** What the rows were compared on, and how. */
export function describeBasis({ settings, dataKind }: Cut): string {
  const { columns = [], metric, scale } = settings;
  if (dataKind === "distances") return "Rows are compared by the distances given.";
  const named =
    columns.length > 3
      ? plural(columns.length, "column")
      : new Intl.ListFormat("en-GB").format(columns);
  const basis = dataKind === "baskets" ? "their items" : named || "their columns";
  const distance = metric === "cosine" ? metric : capitalised(String(metric));
  const how = metric === "haversine" ? "in km on the globe" : `by ${distance} distance`;
  return `Rows are compared on ${basis}, ${scale === "none" ? "" : "rescaled, "}${how}.`;
}
