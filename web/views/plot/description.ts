import { formatCount, plural } from "../../model/format.js";
import { clusterName, type PlotProperties } from "./properties.js";

const mostNamed = 5;

/** The text alternative: what is drawn, how it is placed and what the colours mean. */
export function describePlot(properties: PlotProperties): string {
  const { picture, clusters, colouring, selection, description } = properties;
  if (description !== undefined) return description;
  if (!picture) return "An empty plot.";
  const sentences = [`A plot of ${plural(picture.positions.length / 2, "row")}.`, picture.sentence];
  if (clusters) {
    const { sizes } = clusters;
    const named = Array.from(
      sizes.subarray(1, mostNamed + 1),
      (size, i): string => `${clusterName(i + 1, properties)} has ${plural(size, "row")}`,
    );
    const others = sizes.length - 1 - named.length;
    if (others > 0)
      named.push(`${formatCount(others)} more ${others === 1 ? "is" : "are"} no larger`);
    if (sizes[0]! > 0) named.push(`${plural(sizes[0]!, "row is", "rows are")} in none`);
    sentences.push(`${named.join("; ")}.`);
  }
  if (colouring) sentences.push(`Colours show ${colouring.title}.`);
  if (selection?.length)
    sentences.push(`${plural(selection.length, "row is", "rows are")} selected.`);
  return sentences.join(" ");
}
