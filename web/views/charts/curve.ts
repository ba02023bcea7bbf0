import { axisBottom, axisLeft, extent, line, minIndex, scaleLinear } from "d3";
import { formatNumber } from "../../model/format.js";
import { valueFormat } from "../../model/trait-words.js";
import { Chart, labelRoom } from "./chart.js";
import { DragLine, grip } from "./drag-line.js";

export interface CurvePoint {
  x: number;
  /** NaN leaves a gap. */
  y: number;
}

export interface CurveProperties {
  /** At least one, by ascending x. */
  points: readonly CurvePoint[];
  /** The last x, where more points are to come. */
  lastX?: number;
  xTitle: string;
  yTitle: string;
  /** The x in use; left out where the clusters on show are not on this curve. */
  current: number | undefined;
  best?: CurvePoint | undefined;
  /** The chart's text alternative. */
  description: string;
  /** Whether a drag picks every value that it passes, and not only the last. */
  isLive: boolean;
  onPick(x: number): void;
}

const [top, bottom] = [44, 140];

/** How a figure changes with a parameter, with a line to drag to the value wanted. */
export class CurveChart extends Chart<CurveProperties> {
  readonly #line: DragLine = new DragLine(this.svg, "upright");
  /** The point at which the pointer holds the line. */
  #held: number | undefined;

  constructor() {
    super("curve", bottom + 36);
  }

  protected draw(properties: CurveProperties, width: number): void {
    const { points, xTitle, yTitle, best, onPick } = properties;
    const scored = points.filter((point): boolean => Number.isFinite(point.y));
    const [low = 0, high = 1] = extent(scored, (point): number => point.y);
    const y = scaleLinear([Math.min(0, low), high > 0 ? high : 1], [bottom, top]).nice(3);
    const format = valueFormat(y.ticks(3), "number");
    const left = labelRoom(y.ticks(3).map(format));
    const area = { left, right: width - grip.width / 2 - 4, top, bottom };
    const [first, last] = [points[0]!.x, properties.lastX ?? points.at(-1)!.x];
    const x = scaleLinear([first, last], [left + 8, area.right]);
    const isWhole = points.every((point): boolean => Number.isInteger(point.x));
    const xTicks = x.ticks(6).filter((tick): boolean => !isWhole || Number.isInteger(tick));
    const xAxis = axisBottom(x).tickValues(xTicks);
    const yAxis = axisLeft(y).tickValues(y.ticks(3));
    this.drawLeftAxis(yAxis.tickFormat((tick): string => format(+tick)), area, yTitle);
    this.drawBottomAxis(xAxis.tickFormat((tick): string => formatNumber(+tick)), area, xTitle);

    const shape = line<CurvePoint>((point): number => x(point.x), (point): number => y(point.y));
    const path = shape.defined((point): boolean => Number.isFinite(point.y))(points);
    const marks = this.layer("marks");
    marks.selectAll("path").data([path]).join("path").attr("d", path);
    marks
      .selectAll("circle")
      .data(scored)
      .join("circle")
      .classed("best", (point): boolean => point === best)
      .attr("r", (point): number => (point === best ? 4.5 : scored.length > 40 ? 0 : 2.2))
      .attr("cx", (point): number => x(point.x))
      .attr("cy", (point): number => y(point.y));

    const nearest = (position: number): number =>
      points[minIndex(points, (point): number => Math.abs(x(point.x) - position))]!.x;
    this.picture.attr("aria-label", properties.description);
    this.layer("ground")
      .selectAll("rect")
      .data([0])
      .join("rect")
      .attr("x", left)
      .attr("y", top)
      .attr("width", Math.max(0, area.right - left + 4))
      .attr("height", bottom - top)
      .on("click", (event: MouseEvent): void =>
        onPick(nearest(event.clientX - this.element.getBoundingClientRect().left)),
      );

    const { current, isLive } = properties;
    const isOnCurve = current !== undefined && current >= first && current <= last;
    const shown = this.#held ?? (isOnCurve ? current : undefined);
    const now = shown ?? (current !== undefined && current > last ? last : first);
    const figure = scored.find((point): boolean => point.x === shown);
    const text = formatNumber(now) + (figure ? `: ${formatNumber(figure.y)}` : "");
    this.#line.update({
      area,
      position: x(now),
      isParked: shown === undefined,
      label: shown === undefined ? "Drag" : formatNumber(shown),
      slider: {
        name: `${xTitle} on the curve: ${yTitle}`,
        min: first,
        max: last,
        now,
        text: shown === undefined ? "Not in use" : text,
      },
      onDrag: (position, isDone): void => {
        this.#held = isDone ? undefined : nearest(position);
        this.redraw();
        if (isLive ? !isDone : isDone) onPick(nearest(position));
      },
      onStep: (steps): void => {
        const ahead = points.filter((point): boolean => (point.x - now) * Math.sign(steps) > 0);
        if (steps < 0) ahead.reverse();
        const next = shown === undefined ? undefined : ahead.slice(0, Math.abs(steps)).at(-1);
        onPick(next?.x ?? nearest(x(now)));
      },
    });
  }
}
