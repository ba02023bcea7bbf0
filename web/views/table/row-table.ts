import { bisectLeft, bisectRight, range } from "d3";
import { html, nothing, render, type TemplateResult } from "lit-html";
import { styleMap } from "lit-html/directives/style-map.js";
import { formatCount } from "../../model/format.js";
import type { CellWindow, ListedColumn, RowOrder } from "../../model/rows.js";
import { clusterMark } from "../marks.js";
import { columnEdges, widthOfCharacters } from "./column-widths.js";
import { LongScroll } from "./long-scroll.js";
import "./row-table.css";

export interface RowTableProperties {
  columns: readonly ListedColumn[];
  /** The rows to list, in order; all rows if left out. */
  rows: Int32Array | undefined;
  labels: Int32Array;
  slots: Int32Array;
  nameOf(label: number): string;
  /** The latest answer to `onNeed`. */
  cells: CellWindow | undefined;
  /** Ascending. */
  selection: Int32Array | undefined;
  hoveredRow: number | undefined;
  order: RowOrder | undefined;
  onNeed(rows: number[], firstColumn: number, columnCount: number): void;
  onHover(row: number | undefined): void;
  onToggle(row: number): void;
  onSort(by: RowOrder["by"]): void;
}

const rowHeight = 28;
/** In a narrower table, clusters go by their numbers. */
const leastWidthForNames = 520;
/** Cells are fetched in blocks of so many rows and columns, with one block to spare on each side. */
const [blockRows, blockColumns] = [16, 8];

function blocksAround(from: number, to: number, block: number, count: number): [number, number] {
  const end = Math.min(count, (Math.ceil(to / block) + 1) * block);
  return [Math.max(0, (Math.floor(from / block) - 1) * block), end];
}

/** A table of any number of rows and columns, of which only those in view are in the page. */
export class RowTable {
  readonly element: HTMLElement = document.createElement("div");
  readonly #scroll: LongScroll = new LongScroll(this.element);
  readonly #observer: ResizeObserver = new ResizeObserver((): void => this.#draw());
  #properties: RowTableProperties | undefined;
  #layout: { columns: unknown; room: number; lefts: Float64Array } | undefined;
  /** The place in the list that the keyboard is at. */
  #active = 0;
  #needed = "";

  constructor() {
    const { element } = this;
    Object.assign(element, { className: "row-table", role: "grid", tabIndex: 0 });
    Object.assign(element, { ariaLabel: "Rows", ariaMultiSelectable: "true" });
    element.addEventListener("scroll", (): void => {
      this.#scroll.follow();
      this.#draw();
    });
    element.addEventListener("keydown", (event): void => this.#onKey(event));
    element.addEventListener("pointerleave", (): void => this.#properties?.onHover(undefined));
    element.addEventListener("blur", (): void => this.#properties?.onHover(undefined));
    this.#observer.observe(element);
  }

  /** Returns the element, to stand in a template. */
  update(properties: RowTableProperties): HTMLElement {
    const former = this.#properties;
    this.#properties = properties;
    if (properties.rows !== former?.rows || properties.columns !== former?.columns) {
      this.#active = 0;
      this.#scroll.moveTo(0);
    }
    this.#draw();
    return this.element;
  }

  destroy(): void {
    this.#observer.disconnect();
    this.#scroll.destroy();
  }

  get #count(): number {
    return (this.#properties!.rows ?? this.#properties!.labels).length;
  }

  #rowAt(place: number): number {
    return this.#properties!.rows?.[place] ?? place;
  }

  #draw(): void {
    const properties = this.#properties;
    if (!properties) return;
    const { element } = this;
    const { columns, labels } = properties;
    const count = this.#count;
    const height = this.#scroll.resize((count + 1) * rowHeight);
    const { offset } = this.#scroll;
    const first = Math.max(0, Math.floor(offset / rowHeight));
    const end = Math.min(count, first + Math.ceil(element.clientHeight / rowHeight));
    const numberWidth = widthOfCharacters(Math.max(3.5, formatCount(labels.length).length));
    const isNarrow = element.clientWidth < leastWidthForNames;
    const clusterWidth = isNarrow ? 76 : 132;
    const room = element.clientWidth - numberWidth - clusterWidth;
    if (this.#layout?.columns !== columns || this.#layout.room !== room) {
      this.#layout = { columns, room, lefts: columnEdges(columns, room) };
    }
    const { lefts } = this.#layout;
    const left = element.scrollLeft - numberWidth - clusterWidth;
    const [firstColumn, endColumn] = blocksAround(
      bisectRight(lefts, left),
      bisectLeft(lefts, left + element.clientWidth),
      blockColumns,
      columns.length,
    );
    const shown = range(firstColumn, endColumn);
    const widths = shown.map((at): number => lefts[at + 1]! - lefts[at]!);
    const tracks = [numberWidth, clusterWidth, lefts[firstColumn]!, ...widths];
    const style = styleMap({
      height: `${height}px`,
      width: `${numberWidth + clusterWidth + Math.max(room, lefts.at(-1)!)}px`,
      "--tracks": tracks.map((width): string => `${width}px`).join(" "),
      "--row-height": `${rowHeight}px`,
      "--shift": `${first * rowHeight - offset}px`,
    });
    const lines = range(first, end).map(
      (place): TemplateResult => this.#line(place, shown, isNarrow),
    );
    render(
      html`<div style=${style}>
        <div class="view">${this.#header(shown)}<div class="lines" role="rowgroup">${lines}</div></div>
      </div>`,
      element,
    );
    element.ariaRowCount = String(count + 1);
    element.ariaColCount = String(columns.length + 2);
    if (this.#active < first || this.#active >= end)
      element.removeAttribute("aria-activedescendant");
    else element.setAttribute("aria-activedescendant", `listed-row-${this.#active}`);

    const rows = range(...blocksAround(first, end, blockRows, count)).map((place): number =>
      this.#rowAt(place),
    );
    const needed = String([firstColumn, endColumn, rows]);
    if (needed === this.#needed) return;
    this.#needed = needed;
    properties.onNeed(rows, firstColumn, shown.length);
  }

  #header(shown: number[]): TemplateResult {
    const { columns, order, onSort } = this.#properties!;
    const heading = (by: RowOrder["by"], name: string, isNumber: boolean): TemplateResult => {
      const way = order?.isDescending ? "descending" : "ascending";
      return html`<div
        role="columnheader"
        class=${isNumber ? "number" : ""}
        aria-colindex=${by === "cluster" ? 2 : by + 3}
        aria-sort=${order?.by === by ? way : nothing}
      ><button title="Sort by ${name}" @click=${(): void => onSort(by)}><span>${name}</span></button></div>`;
    };
    return html`<div role="row" class="head" aria-rowindex="1">
      <div role="columnheader" class="number" aria-colindex="1">Row</div>
      ${heading("cluster", "Cluster", false)}
      ${shown.map((at): TemplateResult => heading(at, columns[at]!.name, columns[at]!.isNumber))}
    </div>`;
  }

  #line(place: number, shown: number[], isNarrow: boolean): TemplateResult {
    const { columns, labels, slots, nameOf, cells, selection, hoveredRow, onHover, onToggle } =
      this.#properties!;
    const row = this.#rowAt(place);
    const label = labels[row]!;
    const texts = cells?.cells[cells.rows.indexOf(row)];
    const cell = (at: number): TemplateResult => {
      const text = texts?.[at - cells!.firstColumn] ?? "";
      const isNumber = columns[at]!.isNumber;
      return html`<div role="gridcell" class=${isNumber ? "number" : ""} aria-colindex=${at + 3} title=${text.length > 10 ? text : nothing}>${text}</div>`;
    };
    const toggle = (): void => {
      this.#active = place;
      // A drag that marks text to copy is no click.
      if (getSelection()?.isCollapsed !== false) onToggle(row);
    };
    return html`<div
      role="row"
      id="listed-row-${place}"
      class="${place === this.#active ? "active" : ""} ${row === hoveredRow ? "hovered" : ""}"
      aria-rowindex=${place + 2}
      aria-selected=${selection?.[bisectLeft(selection, row)] === row}
      @pointermove=${(): void => onHover(row)}
      @click=${toggle}
    >
      <div role="rowheader" class="number" aria-colindex="1">${formatCount(row + 1)}</div>
      <div role="gridcell" aria-colindex="2">${clusterMark(label, slots)}${isNarrow ? label || "None" : nameOf(label)}</div>
      ${shown.map(cell)}
    </div>`;
  }

  #onKey(event: KeyboardEvent): void {
    const count = this.#count;
    if (event.target !== this.element || count === 0) return;
    const viewHeight = this.element.clientHeight - rowHeight;
    const page = Math.floor(viewHeight / rowHeight);
    const { offset } = this.#scroll;
    // After scrolling by other means, the keys go on from what is in view.
    const isInView = Math.abs(this.#active - offset / rowHeight - page / 2) <= page / 2 + 1;
    const from = isInView ? this.#active : Math.ceil(offset / rowHeight);
    const steps: Record<string, number> = {
      ArrowUp: -1,
      ArrowDown: 1,
      PageUp: -page,
      PageDown: page,
      Home: -count,
      End: count,
      " ": 0,
      Enter: 0,
    };
    const step = steps[event.key];
    if (step === undefined) return;
    event.preventDefault();
    this.#active = Math.max(0, Math.min(count - 1, from + step));
    const top = this.#active * rowHeight;
    this.#scroll.moveTo(Math.max(top + rowHeight - viewHeight, Math.min(offset, top)));
    this.#draw();
    const { onToggle, onHover } = this.#properties!;
    (step === 0 ? onToggle : onHover)(this.#rowAt(this.#active));
  }
}
