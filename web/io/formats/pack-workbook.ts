// The least that makes an xlsx workbook (ECMA-376), with its one sheet packed as it is written.
// The libraries build every cell as an object first, which is far too slow for a million rows.
import { strToU8, Zip, ZipDeflate } from "fflate";

/** In the order of the formats in styles.xml. */
const styles = ["plain", "heading", "day", "time", "percent"] as const;

/** A string is always a text cell, never a formula. Empty text and NaN are blank. */
export type Cell = string | number | { value: string | number; style: (typeof styles)[number] };

const schemas = "http://schemas.openxmlformats.org";
const main = `xmlns="${schemas}/spreadsheetml/2006/main"`;
const relations = `${schemas}/officeDocument/2006/relationships`;
const mime = "application/vnd.openxmlformats-";
const declaration = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
const pieceLength = 2 ** 18;

function links(...targets: [type: string, path: string][]): string {
  const each = targets.map(
    ([type, path], at): string =>
      `<Relationship Id="rId${at + 1}" Type="${relations}/${type}" Target="${path}"/>`,
  );
  return `<Relationships xmlns="${schemas}/package/2006/relationships">${each.join("")}</Relationships>`;
}

function contentType(path: string, type: string): string {
  return `<Override PartName="/xl/${path}.xml" ContentType="${mime}officedocument.spreadsheetml.${type}+xml"/>`;
}

function format(number: number, font: number = 0): string {
  return `<xf numFmtId="${number}" fontId="${font}" fillId="0" borderId="0" xfId="0" applyNumberFormat="1" applyFont="1"/>`;
}

const face = '<sz val="11"/><name val="Calibri"/>';
const fixedParts: Readonly<Record<string, string>> = {
  "[Content_Types].xml": `<Types xmlns="${schemas}/package/2006/content-types"><Default Extension="rels" ContentType="${mime}package.relationships+xml"/><Default Extension="xml" ContentType="application/xml"/>${contentType("workbook", "sheet.main")}${contentType("worksheets/sheet1", "worksheet")}${contentType("styles", "styles")}</Types>`,
  "_rels/.rels": links(["officeDocument", "xl/workbook.xml"]),
  "xl/_rels/workbook.xml.rels": links(
    ["worksheet", "worksheets/sheet1.xml"],
    ["styles", "styles.xml"],
  ),
  "xl/workbook.xml": `<workbook ${main} xmlns:r="${relations}"><bookViews><workbookView/></bookViews><sheets><sheet name="Clusters" sheetId="1" r:id="rId1"/></sheets></workbook>`,
  "xl/styles.xml": `<styleSheet ${main}><numFmts><numFmt numFmtId="164" formatCode="yyyy-mm-dd"/><numFmt numFmtId="165" formatCode="yyyy-mm-dd hh:mm:ss"/></numFmts><fonts><font>${face}</font><font><b/>${face}</font></fonts><fills><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills><borders><border/></borders><cellStyleXfs><xf/></cellStyleXfs><cellXfs>${format(0)}${format(0, 1)}${format(164)}${format(165)}${format(10)}</cellXfs><cellStyles><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>`,
};

/** What XML cannot hold is written as _x0001_, so text that looks like that is escaped too. */
function escaped(text: string): string {
  return text
    .replace(
      /_(?=x[\dA-Fa-f]{4}(?:_|[^\t\n\r -\ufffd]))|[^\t\n\r -\ufffd]/g,
      (mark): string => `_x${mark.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}_`,
    )
    .replace(/[&<>\r]/g, (mark): string => `&#${mark.charCodeAt(0)};`);
}

function columnLetters(column: number): string {
  const before = column < 26 ? "" : columnLetters(Math.floor(column / 26) - 1);
  return before + String.fromCharCode(65 + (column % 26));
}

function cellXml(cell: Cell, place: string, style: string = ""): string {
  if (typeof cell === "object")
    return cellXml(cell.value, place, ` s="${styles.indexOf(cell.style)}"`);
  if (typeof cell === "number")
    return Number.isFinite(cell) ? `<c r="${place}"${style}><v>${cell}</v></c>` : "";
  return (
    cell &&
    `<c r="${place}"${style} t="inlineStr"><is><t xml:space="preserve">${escaped(cell)}</t></is></c>`
  );
}

/** The first row stays in view. Dates show as ### in a narrow column, so each is made wide. */
export function packWorkbook(width: number, rows: Iterable<readonly Cell[]>): Blob {
  const packed: BlobPart[] = [];
  const zip = new Zip((error, bytes): void => {
    if (error) throw error;
    packed.push(new Blob([bytes as Uint8Array<ArrayBuffer>]));
  });
  const addPart = (path: string): ZipDeflate => {
    const part = new ZipDeflate(path, { level: 1 });
    zip.add(part);
    return part;
  };
  for (const [path, xml] of Object.entries(fixedParts))
    addPart(path).push(strToU8(declaration + xml), true);

  const sheet = addPart("xl/worksheets/sheet1.xml");
  const letters = Array.from({ length: width }, (_, column): string => columnLetters(column));
  let xml = `${declaration}<worksheet ${main}><sheetViews><sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews><cols><col min="1" max="${width}" width="18" customWidth="1"/></cols><sheetData>`;
  let count = 0;
  for (const cells of rows) {
    const row = `${++count}`;
    xml += `<row r="${row}">`;
    for (let at = 0; at < cells.length; at++) xml += cellXml(cells[at]!, letters[at] + row);
    xml += "</row>";
    if (xml.length < pieceLength) continue;
    sheet.push(strToU8(xml));
    xml = "";
  }
  sheet.push(strToU8(`${xml}</sheetData></worksheet>`), true);
  zip.end();
  return new Blob(packed, { type: `${mime}officedocument.spreadsheetml.sheet` });
}
