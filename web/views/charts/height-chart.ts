import { axisLeft, type ScaleContinuousNumeric, scaleLinear, scaleLog } from "d3";
import { formatNumber, plural } from "../../model/format.js";
import { valueFormat } from "../../model/trait-words.js";
import { type Area, Chart, formatCompact } from "./chart.js";
import { type Level, levelAt, levelOf, roundestIn, stepLevel } from "./cut-level.js";
import { DragLine, grip } from "./drag-line.js";

export type Scale = ScaleContinuousNumeric<number, number>;

export interface HeightProperties {
  /** The tree's edge lengths, ascending. The last is above 0. */
  lengths: Float64Array;
  /** 1 for each edge that is cut. */
  isCut: Uint8Array;
  axisTitle: string;
  isLog: boolean;
  /** Left out where the clusters do not come from a cut at one height. */
  level: (Level & { height?: number | undefined }) | undefined;
  /** The chart's text alternative. */
  description: string;
  /** Called throughout a drag; but only at its end while there is no `level`. */
  onCut(height: number): void;
}

/** Room for the longest of an axis's labels. */
function labelRoom(labels: string[]): number {
  return 10 + 6.5 * Math.max(3, ...labels.map((label): number => label.length));
}

/** Round values, a few at most. A log scale's own ticks are too many for a short axis. */
function ticksOf(scale: Scale, isLog: boolean): number[] {
  const all = scale.ticks(isLog ? 10 : 4);
  if (!isLog || all.length <= 5) return all;
  const startsWith = (digits: RegExp): number[] =>
    all.filter((tick): boolean => digits.test(tick.toExponential(1)));
  const round = startsWith(/^[125]\.0/);
  const ticks = round.length > 6 ? startsWith(/^1\.0/) : round.length < 2 ? all : round;
  return ticks.filter((_, i): boolean => i % Math.ceil(ticks.length / 6) === 0);
}

/** A chart with edge length upwards, and a line to drag to the height at which the tree is cut. */
export abstract class HeightChart<Properties extends HeightProperties> extends Chart<Properties> {
  readonly #line: DragLine = new DragLine(this.svg, "level");
  readonly #sliderName: string;
  readonly #bottom: number;
  /** Where the pointer holds the line. */
  #held: number | undefined;

  constructor(name: string, sliderName: string, bottom: number, footer: number) {
    super(name, bottom + footer);
    this.#sliderName = sliderName;
    this.#bottom = bottom;
  }

  /** The shortest length, above 0, that a log scale must show. */
  protected abstract shortest(properties: Properties): number;
  protected abstract drawMarks(properties: Properties, area: Area, y: Scale): void;

  protected draw(properties: Properties, width: number): void {
    const { lengths, isLog, axisTitle, description } = properties;
    const [top, bottom, longest] = [26, this.#bottom, lengths.at(-1)!];
    const least = isLog ? this.shortest(properties) / 1.5 : 0;
    const most = isLog ? longest * (longest / least) ** 0.07 : longest * 1.08;
    const y: Scale = (isLog ? scaleLog() : scaleLinear())
      .domain([least, Math.min(most, Number.MAX_VALUE)])
      .range([bottom, top])
      .clamp(true);
    const ticks = ticksOf(y, isLog);
    const format = valueFormat(ticks, "number");
    const area = { left: labelRoom(ticks.map(format)), right: width - grip.width - 8, top, bottom };
    const axis = axisLeft(y)
      .tickValues(ticks)
      .tickFormat((tick): string => format(+tick));
    this.picture.attr("aria-label", description);
    this.drawLeftAxis(axis, area, axisTitle);
    this.drawMarks(properties, area, y);
    this.#drawLine(properties, area, y);
  }

  #drawLine({ lengths, level, onCut }: Properties, area: Area, y: Scale): void {
    const [least, most] = y.domain() as [number, number];
    const heightAt = (position: number): number =>
      roundestIn({ low: y.invert(position + 0.5), high: y.invert(position - 0.5) });
    const held = this.#held === undefined ? undefined : levelAt(lengths, heightAt(this.#held));
    const shown = held ?? level;
    let resting = area.top;
    if (level?.height !== undefined) resting = y(level.height);
    else if (level) resting = (y(level.low) + y(level.high)) / 2;
    const now = shown ? (level?.height ?? roundestIn(shown)) : most;

    this.#line.update({
      area,
      position: this.#held ?? resting,
      isParked: !shown,
      label: shown ? `k ${formatCompact(shown.clusters)}` : "Drag",
      slider: {
        name: this.#sliderName,
        min: 0,
        max: Math.max(most, now),
        now,
        text: shown ? `${formatNumber(now)}: ${plural(shown.clusters, "cluster")}` : "Not in use",
      },
      onDrag: (position, isDone): void => {
        this.#held = isDone ? undefined : position;
        this.redraw();
        if (level ? !isDone : isDone) onCut(heightAt(position));
      },
      onStep: (steps): void => {
        const next = Number.isFinite(steps)
          ? stepLevel(lengths, level ?? levelOf(lengths, 1), steps)
          : levelAt(lengths, steps > 0 ? most : least);
        onCut(roundestIn(next));
      },
    });
  }
}
