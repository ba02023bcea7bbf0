import {
  type D3ZoomEvent,
  type Selection,
  select,
  type ZoomBehavior,
  zoom,
  zoomIdentity,
} from "d3";
import type { Box, Zoom } from "./camera.js";
import type { PlotProperties, Point } from "./properties.js";

/** Single-precision positions have little more to show. */
const greatestZoom = 100_000;

/** Zoom and pan by wheel, drag and pinch. */
export class Zooming {
  transform: Zoom = zoomIdentity;
  readonly #element: Selection<HTMLElement, unknown, null, undefined>;
  readonly #behaviour: ZoomBehavior<HTMLElement, unknown>;
  #size: Point = [1, 1];

  constructor(element: HTMLElement, properties: () => PlotProperties, onChange: () => void) {
    this.#element = select(element);
    this.#behaviour = zoom<HTMLElement, unknown>()
      .scaleExtent([1, greatestZoom])
      .clickDistance(4)
      .extent((): [Point, Point] => [[0, 0], this.#size])
      .filter((event: MouseEvent | TouchEvent): boolean => {
        const { tool = "pan", wheelNeedsKey } = properties();
        if (event.type === "wheel") return !wheelNeedsKey || event.ctrlKey || event.metaKey;
        // Until there is somewhere to pan to, one finger scrolls the page.
        if ("touches" in event)
          return event.touches.length > 1 || (tool === "pan" && this.isZoomed);
        return tool === "pan" && !event.shiftKey && event.button === 0;
      })
      .wheelDelta(({ deltaY, deltaMode, ctrlKey }: WheelEvent): number => {
        // A pinch on a touchpad comes as small turns with Ctrl; a real wheel's notch is far larger.
        const pace = deltaMode > 0 ? 0.05 : ctrlKey && Math.abs(deltaY) < 40 ? 0.02 : 0.003;
        return -deltaY * pace;
      })
      .on("zoom", ({ transform }: D3ZoomEvent<HTMLElement, unknown>): void => {
        this.transform = transform;
        onChange();
      });
    // A double click would cut an edge and restore it before it zoomed.
    this.#element.call(this.#behaviour).on("dblclick.zoom", null);
  }

  get isZoomed(): boolean {
    const { k, x, y } = this.transform;
    return k !== 1 || x !== 0 || y !== 0;
  }

  /** Keeps the same place in view. */
  resize({ width, height }: Box): void {
    const [formerWidth, formerHeight] = this.#size;
    if (width === formerWidth && height === formerHeight) return;
    const { k, x, y } = this.transform;
    this.#size = [width, height];
    this.#behaviour.translateExtent([
      [-width / 2, -height / 2],
      [1.5 * width, 1.5 * height],
    ]);
    if (!this.isZoomed) return;
    const moved = zoomIdentity.translate((x * width) / formerWidth, (y * height) / formerHeight);
    this.#behaviour.transform(this.#element, moved.scale(k));
  }

  scaleBy(factor: number, about?: Point): void {
    if (this.transform.k * factor <= 1) this.reset();
    else this.#behaviour.scaleBy(this.#element, factor, about);
  }

  panBy(dx: number, dy: number): void {
    const { k } = this.transform;
    this.#behaviour.translateBy(this.#element, dx / k, dy / k);
  }

  reset(): void {
    if (this.isZoomed) this.#behaviour.transform(this.#element, zoomIdentity);
  }
}
