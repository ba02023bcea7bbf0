import { area as areaShape, axisBottom, curveStepAfter, scaleLog } from "d3";
import { type Area, formatCompact } from "./chart.js";
import { lengthAbove } from "./cut-level.js";
import { HeightChart, type HeightProperties, type Scale } from "./height-chart.js";

/** The edges from `rank` up to the next run's, counted from 1 for the longest. */
interface Run {
  rank: number;
  length: number;
}

/** A tree's edges from longest to shortest. Ranks are on a log scale, so the longest stand apart. */
export class EdgeLengthChart extends HeightChart<HeightProperties> {
  constructor() {
    super("edge-lengths", "Cut height among the edge lengths", 146, 36);
  }

  /** The shortest tenth is left out: it may reach down any number of powers of ten. */
  protected shortest({ lengths }: HeightProperties): number {
    return lengthAbove(lengths, 0.1);
  }

  protected drawMarks({ lengths, isCut }: HeightProperties, area: Area, y: Scale): void {
    const count = lengths.length;
    const x = scaleLog([1, count + 1], [area.left, area.right]);
    // A run is one edge, or as many as share a pixel.
    const runs: Run[] = [];
    const cutRuns: Run[] = [];
    for (let rank = 1; rank <= count; ) {
      const next = Math.min(count + 1, Math.max(rank + 1, Math.floor(x.invert(x(rank) + 1))));
      const run = { rank, length: lengths[count - rank]! };
      runs.push(run);
      if (isCut.subarray(count + 1 - next, count + 1 - rank).includes(1)) cutRuns.push(run);
      rank = next;
    }
    const isCrowded = cutRuns.length > 15;
    const middle = ({ rank }: Run): number => (x(rank) + x(rank + 1)) / 2;
    const outline = areaShape<Run>()
      .curve(curveStepAfter)
      .x(({ rank }): number => x(rank))
      .y0(area.bottom)
      .y1(({ length }): number => y(length));
    const steps = [...runs, { rank: count + 1, length: lengths[0]! }];
    this.layer("lengths")
      .selectAll("path")
      .data([outline(steps), outline.lineY1()(steps)])
      .join("path")
      .attr("class", (_, i): string => (i === 0 ? "fill" : "outline"))
      .attr("d", String);
    this.layer("cut-marks")
      .classed("crowded", isCrowded)
      .selectAll("circle")
      .data(cutRuns)
      .join("circle")
      .attr("r", isCrowded ? 1.6 : 3)
      .attr("cx", middle)
      .attr("cy", ({ length }): number => y(length));

    const powers = Array.from(String(count), (_, power): number => 10 ** power);
    const ranks = count < 200 ? [1, 2, 5, 10, 20, 50, 100] : powers;
    const axis = axisBottom(x)
      .tickValues(ranks.filter((rank): boolean => rank <= count))
      .tickFormat((rank): string => formatCompact(+rank));
    this.drawBottomAxis(axis, area, "Edges, longest first");
  }
}
