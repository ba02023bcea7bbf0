// Shapes carry their looks as attributes, so that the same ones serve the page and a saved figure.
import { hex, type Rgb } from "./theme.js";

type Attributes = Record<string, string | number | undefined>;

export function shape<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  children: readonly (Node | string)[] = [],
): SVGElementTagNameMap[Tag] {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) {
    const text = typeof value === "number" ? String(rounded(value)) : value;
    if (text !== undefined) element.setAttribute(name, text);
  }
  for (const child of children) element.append(child);
  return element;
}

export function rounded(pixels: number): number {
  return Math.round(100 * pixels) / 100;
}

export function text(x: number, y: number, words: string, more: Attributes = {}): SVGTextElement {
  return shape("text", { x, y, dy: "0.35em", ...more }, [words]);
}

/** An outline in the background's colour, which keeps text legible over marks. */
export function halo(background: Rgb): Attributes {
  return {
    stroke: hex(background),
    "stroke-width": 3,
    "stroke-linejoin": "round",
    "paint-order": "stroke",
  };
}

/** Near enough for spacing labels, and free of a layout. */
export function textWidth(words: string, fontSize: number): number {
  let ems = 0;
  for (const letter of words)
    ems += letter > "\u2e7f" ? 1 : letter >= "A" && letter <= "Z" ? 0.7 : 0.58;
  return ems * fontSize;
}
