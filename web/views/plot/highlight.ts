import { html, nothing, render, type TemplateResult } from "lit-html";
import { formatCount, formatNumber, plural } from "../../model/format.js";
import { div } from "../dom.js";
import { slotMark } from "../marks.js";
import { slotOf } from "../palette.js";
import { isInFrame, pixelOf } from "./camera.js";
import type { Target } from "./picking.js";
import { clusterName, type Point } from "./properties.js";
import { clamp, colourShare, radiusOf, type Scene } from "./scene.js";
import { shape } from "./svg.js";

/** One line of the tooltip: text, or a mark and text. */
type Line = string | TemplateResult;

function rowLines(scene: Scene, row: number): Line[] {
  const others = (scene.picture.copies[row] ?? 1) - 1;
  const label = scene.clusters?.labels[row] ?? 0;
  const title = `Row ${formatCount(row + 1)}${others > 0 ? ` and ${formatCount(others)} more here` : ""}`;
  if (colourShare(scene, row) < 1) return [title];
  const mark = scene.colouring ? "" : slotMark(slotOf(label, scene.slots), scene.theme.isDark);
  const size = plural(scene.clusters!.sizes[label]!, "row");
  return [title, html`${mark}${clusterName(label, scene)}, ${size}`];
}

function edgeLines({ tree, clusters }: Scene, edge: number, action: string): Line[] {
  const [a, b] = [tree!.source, tree!.target].map((ends): string => formatCount(ends[edge]! + 1));
  return [
    `Edge of length ${formatNumber(tree!.weight[edge]!)}`,
    `Rows ${a} and ${b}`,
    `${action} to ${clusters?.cut[edge] ? "restore" : "cut"} it`,
  ];
}

/** Marks the row or edge that is pointed at, and tells of it in a tooltip. */
export class Highlight {
  readonly marks: SVGGElement = shape("g", { class: "cp-highlight" });
  readonly tooltip: HTMLElement = div("cp-tooltip");
  target: Target | undefined;
  #scene: Scene | undefined;
  #focusRow: number | undefined;
  #action = "";
  /** Where the pointer met an edge. */
  #at: Point | undefined;
  /** The owner's lines about the target. */
  #details: readonly string[] = [];
  #isAsking = false;

  /** Without `at`, the keyboard chose it. */
  point(target: Target | undefined, at?: Point, isTouch = false): void {
    const former = this.target;
    const isSame = target?.kind === former?.kind && target?.index === former?.index;
    this.#at = at;
    this.#action = isTouch ? "Tap again" : at ? "Click" : "Press Enter";
    if (isSame && target?.kind !== "edge") return;
    this.target = target;
    this.#details = [];
    this.#draw();
    void this.#askForDetails();
    if (target?.kind === "row") this.#scene?.onHover?.(target.index);
    else if (former?.kind === "row") this.#scene?.onHover?.(undefined);
  }

  /** `focusRow` is pointed at somewhere else, such as in a table. */
  follow(scene: Scene | undefined, focusRow: number | undefined): void {
    const former = this.#scene;
    if (scene?.picture !== former?.picture || scene?.tree !== former?.tree) this.point(undefined);
    this.#scene = scene;
    this.#focusRow = focusRow;
    this.#draw();
  }

  /** One question at a time, however fast the pointer moves. */
  async #askForDetails(): Promise<void> {
    const { target } = this;
    const describeRow = this.#scene?.describeRow;
    if (this.#isAsking || target?.kind !== "row" || !describeRow) return;
    this.#isAsking = true;
    const details = await describeRow(target.index).catch((): string[] => []);
    this.#isAsking = false;
    if (target !== this.target) return this.#askForDetails();
    this.#details = details;
    this.#draw();
  }

  #draw(): void {
    const { target, tooltip, marks } = this;
    const scene = this.#scene;
    marks.replaceChildren();
    if (!(scene && target)) render(nothing, tooltip);
    if (!scene) return;
    const place = (row: number): Point => pixelOf(scene.camera, scene.picture.positions, row);
    const row = target?.kind === "row" ? target.index : this.#focusRow;
    if (row !== undefined && isInFrame(scene.camera, place(row))) {
      const [cx, cy] = place(row);
      marks.append(shape("circle", { cx, cy, r: radiusOf(scene, row) + 4 }));
    }
    if (!target) return;
    tooltip.ariaLive = this.#at ? "off" : "polite";
    if (target.kind === "row") {
      this.#tell(scene, place(target.index), [...rowLines(scene, target.index), ...this.#details]);
      return;
    }
    const [x1, y1] = place(scene.tree!.source[target.index]!);
    const [x2, y2] = place(scene.tree!.target[target.index]!);
    if (Number.isFinite(x1 + x2)) marks.append(shape("line", { x1, y1, x2, y2 }));
    const lines = edgeLines(scene, target.index, this.#action);
    this.#tell(scene, this.#at ?? [(x1 + x2) / 2 || 0, (y1 + y2) / 2 || 0], lines);
  }

  #tell({ camera }: Scene, [x, y]: Point, lines: Line[]): void {
    const { tooltip } = this;
    const { width, height, left } = camera.frame;
    render(
      lines.map((line): TemplateResult => html`<div>${line}</div>`),
      tooltip,
    );
    const { offsetWidth, offsetHeight } = tooltip;
    const across = x + 14 + offsetWidth < width ? x + 14 : x - 14 - offsetWidth;
    const down = y + 14 + offsetHeight < height ? y + 14 : y - 14 - offsetHeight;
    tooltip.style.translate = `${clamp(across, -left, width - offsetWidth)}px ${clamp(down, 0, height)}px`;
  }
}
