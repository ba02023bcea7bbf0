import { pointer, type Selection } from "d3";
import type { Area, Group } from "./chart.js";

export interface DragLineProperties {
  area: Area;
  /** In pixels, along the way that the line moves. */
  position: number;
  /** A line that stands for nothing yet is drawn faintly. */
  isParked: boolean;
  /** A few characters for the grip. */
  label: string;
  slider: { name: string; min: number; max: number; now: number; text: string };
  onDrag(position: number, isDone: boolean): void;
  /** Infinite steps lead to an end. */
  onStep(steps: number): void;
}

const stepsOfKey: Readonly<Record<string, number>> = {
  ArrowUp: 1,
  ArrowRight: 1,
  ArrowDown: -1,
  ArrowLeft: -1,
  PageUp: 10,
  PageDown: -10,
  Home: Number.NEGATIVE_INFINITY,
  End: Number.POSITIVE_INFINITY,
};

export const grip = { width: 52, height: 20 } as const;
/** A press that moves less than this is no drag. */
const slackPixels = 3;

/** A line across a chart that is moved by mouse, touch or keyboard. */
export class DragLine {
  readonly #group: Group;
  readonly #isLevel: boolean;
  #properties!: DragLineProperties;
  #press: { from: number; offset: number; hasMoved: boolean } | undefined;

  /** A level line moves up and down; an upright one moves sideways. */
  constructor(svg: Selection<SVGSVGElement, unknown, null, undefined>, lie: "level" | "upright") {
    this.#isLevel = lie === "level";
    this.#group = svg
      .append("g")
      .attr("class", `drag-line ${lie}`)
      .attr("role", "slider")
      .attr("tabindex", 0)
      .attr("aria-orientation", this.#isLevel ? "vertical" : "horizontal")
      .on("pointerdown", (event: PointerEvent): void => this.#start(event))
      .on("pointermove", (event: PointerEvent): void => this.#move(event))
      .on("lostpointercapture", (): void => this.#end())
      // Browsers do not all heed touch-action inside an SVG.
      .on("touchmove", (event: TouchEvent): void => event.preventDefault(), { passive: false })
      .on("keydown", (event: KeyboardEvent): void => this.#step(event));
    this.#group.append("line").attr("class", "reach");
    this.#group.append("line").attr("class", "rule");
    const handle = this.#group.append("g").attr("class", "grip");
    for (const margin of [10, 0]) {
      const [width, height] = [grip.width + margin, grip.height + 2 * margin];
      handle
        .append("rect")
        .attr("class", margin > 0 ? "reach" : "pill")
        .attr("x", -width / 2)
        .attr("y", -height / 2)
        .attr("width", width)
        .attr("height", height)
        .attr("rx", grip.height / 2);
    }
    handle.append("text").attr("dy", "0.35em");
  }

  update(properties: DragLineProperties): void {
    this.#properties = properties;
    const { area, position, isParked, label, slider } = properties;
    const [from, to] = this.#isLevel ? [area.left, area.right + 4] : [area.bottom, area.top - 2];
    const across = this.#isLevel ? "x" : "y";
    this.#group
      .classed("parked", isParked)
      .attr("transform", this.#isLevel ? `translate(0,${position})` : `translate(${position},0)`)
      .attr("aria-label", slider.name)
      .attr("aria-valuemin", slider.min)
      .attr("aria-valuemax", slider.max)
      .attr("aria-valuenow", slider.now)
      .attr("aria-valuetext", slider.text);
    this.#group.selectAll("line").attr(`${across}1`, from).attr(`${across}2`, to);
    const centre = this.#isLevel ? [to + grip.width / 2, 0] : [0, to - grip.height / 2];
    this.#group
      .select(".grip")
      .attr("transform", `translate(${centre})`)
      .select("text")
      .text(label);
  }

  #along(event: PointerEvent): number {
    return pointer(event, this.#group.node()!.ownerSVGElement)[this.#isLevel ? 1 : 0];
  }

  #start(event: PointerEvent): void {
    if (event.button !== 0) return;
    const from = this.#along(event);
    this.#press = { from, offset: this.#properties.position - from, hasMoved: false };
    this.#group.node()!.setPointerCapture(event.pointerId);
  }

  #move(event: PointerEvent): void {
    const press = this.#press;
    if (!press) return;
    const at = this.#along(event);
    press.hasMoved ||= Math.abs(at - press.from) >= slackPixels;
    if (!press.hasMoved) return;
    const { area, onDrag } = this.#properties;
    const [least, most] = this.#isLevel ? [area.top, area.bottom] : [area.left, area.right];
    onDrag(Math.min(most, Math.max(least, at + press.offset)), false);
  }

  #end(): void {
    if (this.#press?.hasMoved) this.#properties.onDrag(this.#properties.position, true);
    this.#press = undefined;
  }

  #step(event: KeyboardEvent): void {
    const steps = stepsOfKey[event.key];
    if (steps === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    this.#properties.onStep(steps);
  }
}
