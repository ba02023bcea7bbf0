// GeoJSON, as RFC 7946 has it: longitude first, from -180 to 180.
import type { Exported } from "../model/exports.js";
import { plural } from "../model/format.js";
import type { Report } from "../model/progress.js";
import { type Field, isBlank } from "./fields.js";
import { TextFile } from "./text-file.js";

function geometry(latitude: number, longitude: number): string | undefined {
  if (!(Math.abs(latitude) <= 90 && longitude >= -180 && longitude <= 360)) return undefined;
  // Rounding takes away the digits that the subtraction makes up.
  const east = longitude > 180 ? Number((longitude - 360).toFixed(12)) : longitude;
  return `{"type":"Point","coordinates":[${east},${latitude}]}`;
}

/** One feature a row, in input order. */
export function writeGeojson(
  latitudes: Float64Array,
  longitudes: Float64Array,
  fields: readonly Field[],
  report: Report,
): Exported {
  const keys = fields.map(
    ({ name }, at): string => `${at === 0 ? "" : ","}${JSON.stringify(name)}:`,
  );
  const file = new TextFile(report);
  let unlocated = 0;
  file.write('{"type":"FeatureCollection","features":[', 0);
  for (let row = 0; row < latitudes.length; row++) {
    const point = geometry(latitudes[row]!, longitudes[row]!);
    if (!point) unlocated++;
    let feature = `${row === 0 ? "" : ","}\n{"type":"Feature","geometry":${point ?? "null"},"properties":{`;
    for (let at = 0; at < keys.length; at++) {
      const value = fields[at]!.at(row);
      const text = typeof value === "string" ? JSON.stringify(value) : value;
      feature += `${keys[at]}${isBlank(value) ? "null" : text}`;
    }
    file.write(`${feature}}}`, row / latitudes.length);
  }
  file.write("\n]}\n", 1);
  const message = `${plural(unlocated, "row has", "rows have")} no place on the globe, and so no geometry.`;
  return {
    blob: file.finish("application/geo+json"),
    notices: unlocated === 0 ? [] : [{ code: "rows-without-location", message }],
  };
}
