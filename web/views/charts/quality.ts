import { axisBottom, axisLeft, extent, line, pointer, scaleLinear } from "d3";
import { plural } from "../../model/format.js";
import type { Scored } from "../../model/hierarchy.js";
import { type Area, Chart } from "./chart.js";
import { DragLine, grip } from "./drag-line.js";
import type { Scale } from "./height-chart.js";

export interface QualityProperties {
  points: readonly Scored[];
  /** The points may not have reached it yet. */
  lastK: number;
  title: string;
  /** The k in use; left out where the clusters on show are not this curve's. */
  current: number | undefined;
  best: Scored | undefined;
  /** Called throughout a drag; but only at its end while there is no `current`. */
  onPick(k: number): void;
}

const [top, bottom] = [44, 140];

function hasScore({ score }: Scored): boolean {
  return !Number.isNaN(score);
}

/** A score for each number of clusters, with a line to drag to the number wanted. */
export class QualityChart extends Chart<QualityProperties> {
  readonly #line: DragLine = new DragLine(this.svg, "upright");
  /** The k at which the pointer holds the line. */
  #held: number | undefined;

  constructor() {
    super("quality", bottom + 36);
  }

  protected draw(properties: QualityProperties, width: number): void {
    const { points, lastK, title, best, onPick } = properties;
    const area = { left: 32, right: width - grip.width / 2 - 4, top, bottom };
    const [low = 0, high = 1] = extent(points, ({ score }): number => score);
    const y = scaleLinear([Math.min(0, low), Math.max(0.1, high)], [bottom, top]).nice(3);
    const x = scaleLinear([2, lastK], [area.left + grip.width / 2, area.right]).clamp(true);
    const ks = lastK > 10 ? [2, ...x.ticks(5)] : points.map(({ k }): number => k);
    this.picture.attr("aria-label", `${title}, for each number of clusters. A table follows.`);
    this.drawLeftAxis(axisLeft(y).ticks(3, "~f"), area, title);
    this.drawBottomAxis(axisBottom(x).ticks(0, "d").tickValues(new Set(ks)), area, "Clusters");

    const shape = line<Scored>(
      ({ k }): number => x(k),
      ({ score }): number => y(score),
    );
    const marks = this.layer("marks");
    marks.selectAll("path").data([points]).join("path").attr("d", shape.defined(hasScore));
    marks
      .selectAll("circle")
      .data(points.filter(hasScore))
      .join("circle")
      .classed("best", (point): boolean => point === best)
      .attr("r", (point): number => (point === best ? 4.5 : 2.2))
      .attr("cx", ({ k }): number => x(k))
      .attr("cy", ({ score }): number => y(score));
    this.layer("ground")
      .selectAll("path")
      .data([`M${area.left},${top}H${area.right + 8}V${bottom + 18}H${area.left}Z`])
      .join("path")
      .attr("d", String)
      .on("click", (event: MouseEvent): void => onPick(Math.round(x.invert(pointer(event)[0]))));
    this.#drawLine(properties, area, x);
  }

  #drawLine({ points, lastK, current, onPick }: QualityProperties, area: Area, x: Scale): void {
    const isOnCurve = current !== undefined && current >= 2 && current <= lastK;
    const shown = this.#held ?? (isOnCurve ? current : undefined);
    const within = (k: number): number => Math.min(lastK, Math.max(2, Math.round(k)));
    const now = within(shown ?? current ?? 2);
    const point = points[now - 2];
    const score = point && hasScore(point) ? `, silhouette ${point.score.toFixed(2)}` : "";
    const text = shown ? plural(shown, "cluster") + score : "Not in use";
    this.#line.update({
      area,
      position: x(now),
      isParked: !shown,
      label: shown ? `k ${shown}` : "Drag",
      slider: { name: "Number of clusters on the quality curve", min: 2, max: lastK, now, text },
      onDrag: (position, isDone): void => {
        const k = within(x.invert(position));
        this.#held = isDone ? undefined : k;
        this.redraw();
        if (current === undefined ? isDone : !isDone) onPick(k);
      },
      onStep: (steps): void => onPick(shown ? within(now + steps) : now),
    });
  }
}
