import type { Report } from "../model/progress.js";
import type { Tree } from "../model/result.js";
import { type Field, isBlank } from "./fields.js";
import { TextFile } from "./text-file.js";

const types: Record<Field["type"], string> = { integer: "int", number: "double", text: "string" };

/** XML 1.0 has no way to write the other control characters, so they become U+FFFD. */
function escaped(text: string): string {
  return text
    .replace(/[&<>"\t\n\r]/g, (mark: string): string => `&#${mark.charCodeAt(0)};`)
    .replace(/[^ -\ufffd]/g, "\ufffd");
}

function nodeData({ type, at }: Field, key: number, row: number): string {
  const value = at(row);
  const isText = typeof value === "string";
  // Readers refuse a whole file for one word among numbers.
  if (isBlank(value) || (isText && type !== "text")) return "";
  return `<data key="d${key}">${isText ? escaped(value) : value}</data>`;
}

/** Every row as a node, whose id is its number from 1, and the tree's edges between them. */
export function writeGraphml(
  rowCount: number,
  fields: readonly Field[],
  { source, target, weight }: Tree,
  cut: Uint8Array,
  report: Report,
): Blob {
  const keys = fields.map(
    ({ name, type }, key): string =>
      `<key id="d${key}" for="node" attr.name="${escaped(name)}" attr.type="${types[type]}"/>\n`,
  );
  const file = new TextFile(report);
  file.write(
    `<?xml version="1.0" encoding="UTF-8"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
${keys.join("")}<key id="weight" for="edge" attr.name="weight" attr.type="double"/>
<key id="cut" for="edge" attr.name="cut" attr.type="boolean"/>
<graph edgedefault="undirected">
`,
    0,
  );
  const total = rowCount + weight.length;
  for (let row = 0; row < rowCount; row++) {
    let node = `<node id="${row + 1}">`;
    for (let key = 0; key < fields.length; key++) node += nodeData(fields[key]!, key, row);
    file.write(`${node}</node>\n`, row / total);
  }
  for (let edge = 0; edge < weight.length; edge++) {
    file.write(
      `<edge source="${source[edge]! + 1}" target="${target[edge]! + 1}"><data key="weight">${weight[edge]}</data><data key="cut">${cut[edge] === 1}</data></edge>\n`,
      (rowCount + edge) / total,
    );
  }
  file.write("</graph>\n</graphml>\n", 1);
  return file.finish("application/graphml+xml");
}
