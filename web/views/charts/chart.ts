import { type Axis, type NumberValue, type Selection, select } from "d3";
import "./charts.css";

export type Group = Selection<SVGGElement, unknown, null, undefined>;

/** The part of a chart that holds its marks, in pixels. */
export interface Area {
  left: number;
  right: number;
  top: number;
  bottom: number;
}

/** An SVG chart that fills the width of its element, and is drawn again when that changes. */
export abstract class Chart<Properties> {
  readonly element: HTMLElement = document.createElement("div");
  protected readonly svg: Selection<SVGSVGElement, unknown, null, undefined>;
  /** Holds the axes and marks. Its label is the chart's text alternative. */
  protected readonly picture: Group;
  readonly #observer: ResizeObserver;
  #properties: Properties | undefined;
  #width = 0;

  constructor(name: string, height: number) {
    this.element.className = `chart ${name}`;
    this.svg = select(this.element).append("svg").attr("height", height);
    this.picture = this.svg.append("g").attr("role", "img");
    this.#observer = new ResizeObserver(([entry]): void => {
      this.#width = entry!.contentRect.width;
      this.redraw();
    });
    this.#observer.observe(this.element);
  }

  /** Returns the element, to stand in a template. */
  update(properties: Properties): HTMLElement {
    this.#properties = properties;
    this.redraw();
    return this.element;
  }

  destroy(): void {
    this.#observer.disconnect();
  }

  protected abstract draw(properties: Properties, width: number): void;

  protected redraw(): void {
    if (this.#properties && this.#width > 0) this.draw(this.#properties, this.#width);
  }

  /** The group of this class in the picture. Groups lie in the order in which they are first used. */
  protected layer(name: string): Group {
    const found = this.picture.select<SVGGElement>(`:scope > .${name}`);
    return found.empty() ? this.picture.append("g").attr("class", name) : found;
  }

  /** A left axis whose ticks rule the whole area, with its title above. */
  protected drawLeftAxis(axis: Axis<NumberValue>, area: Area, title: string): void {
    const ruled = axis.tickSize(area.left - area.right).tickPadding(6);
    this.layer("left-axis").attr("transform", `translate(${area.left},0)`).call(ruled);
    this.#title("left-title", title, 0, 11);
  }

  protected drawBottomAxis(axis: Axis<NumberValue>, area: Area, title: string): void {
    const layer = this.layer("bottom-axis").attr("transform", `translate(0,${area.bottom})`);
    layer.call(axis.tickSize(4).tickSizeOuter(0));
    this.#title("bottom-title", title, area.right, area.bottom + 31);
  }

  #title(name: string, title: string, x: number, y: number): void {
    this.layer(name)
      .selectAll("text")
      .data([title])
      .join("text")
      .text(title)
      .attr("x", x)
      .attr("y", y);
  }
}

/** 1,234 as "1.23K", where there is no room for more. */
export const formatCompact: (count: number) => string = new Intl.NumberFormat("en", {
  notation: "compact",
  maximumSignificantDigits: 3,
}).format;
