import { slotShape } from "../palette.js";
import { dash, discTint, type Painter, type Pen, rimRadius, rimWidth } from "./painter.js";
import { rounded } from "./svg.js";
import { hex, type Rgb } from "./theme.js";

/** Writes marks as SVG elements. Nothing but numbers goes into them. */
export class SvgPainter implements Painter {
  readonly elements: string[] = [];
  readonly #background: string;

  constructor(background: Rgb) {
    this.#background = hex(background);
  }

  dot(x: number, y: number, radius: number, shape: number, colour: Rgb, alpha: number): void {
    const scale = shape === 0 ? 1 : radius;
    const outline =
      shape === 0
        ? `circle cx="${rounded(x)}" cy="${rounded(y)}" r="${rounded(radius)}"`
        : `path transform="translate(${rounded(x)} ${rounded(y)})scale(${rounded(radius)})" d="${slotShape(shape)}"`;
    const rim =
      radius < rimRadius
        ? ""
        : ` stroke="${this.#background}" stroke-width="${rounded((2 * rimWidth) / scale)}" paint-order="stroke"`;
    this.#add(`${outline} fill="${hex(colour)}"${rim}`, "fill", alpha);
  }

  line(x1: number, y1: number, x2: number, y2: number, pen: Pen): void {
    const ends = [x1, y1, x2, y2].map(rounded).join(" ");
    const dashes = pen.isDashed ? ` stroke-dasharray="${dash}"` : "";
    const looks = `stroke="${hex(pen.colour)}" stroke-width="${rounded(pen.width || 0.5)}"${dashes}`;
    this.#add(`path d="M${ends}" ${looks}`, "stroke", pen.alpha);
  }

  disc(x: number, y: number, radiusX: number, radiusY: number, colour: Rgb, alpha: number): void {
    const place = `cx="${rounded(x)}" cy="${rounded(y)}" rx="${rounded(radiusX)}" ry="${rounded(radiusY)}"`;
    const looks = `stroke="${hex(colour)}" fill="${hex(colour)}" fill-opacity="${rounded(alpha * discTint)}"`;
    this.#add(`ellipse ${place} ${looks}`, "stroke", alpha);
  }

  #add(element: string, paint: "fill" | "stroke", alpha: number): void {
    this.elements.push(`<${element}${alpha < 1 ? ` ${paint}-opacity="${rounded(alpha)}"` : ""}/>`);
  }
}
