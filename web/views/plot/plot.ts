import { div } from "../dom.js";
import { drawAxes, frameWithin } from "./axes.js";
import { type Box, type Camera, cameraFor, subjectKey } from "./camera.js";
import type { Controls } from "./controls.js";
import { describePlot } from "./description.js";
import { Frames } from "./frames.js";
import { Highlight } from "./highlight.js";
import { keyHelp, listenToKeys } from "./keyboard.js";
import { listenToPointer } from "./pointer.js";
import { type PlotProperties, withoutMisfits } from "./properties.js";
import { RowNames } from "./row-names.js";
import { type Scene, sceneOf } from "./scene.js";
import { Strokes } from "./strokes.js";
import { shape } from "./svg.js";
import { readTheme, type Theme, themeProbe } from "./theme.js";
import { Zooming } from "./zooming.js";

/** Properties that change without a new frame. */
const unpainted: readonly string[] = ["focusRow", "tool", "description", "wheelNeedsKey"];

const layer = (className: string): SVGSVGElement =>
  shape("svg", { class: className, "aria-hidden": "true" });

/**
 * Rows, their tree and their clusters at one moment of a trace. It fills its host, and needs
 * styles/plot.css. `aria-busy` is on it from a change until that is fully drawn.
 */
export class Plot {
  readonly zooming: Zooming;
  readonly #canvas: HTMLCanvasElement = document.createElement("canvas");
  readonly #axes: SVGSVGElement = layer("cp-axes");
  readonly #annotations: SVGSVGElement = layer("cp-annotations");
  readonly #pointing: SVGSVGElement = layer("cp-pointing");
  readonly #help: HTMLElement = div("cp-key-help");
  readonly #frame: HTMLElement = div("cp-frame", this.#axes, this.#canvas, this.#annotations);
  readonly #probe: HTMLElement = themeProbe((): void => this.#measure());
  readonly #root: HTMLElement = div("cp-plot", this.#frame, this.#probe);
  readonly #observer: ResizeObserver = new ResizeObserver((): void => this.#measure());
  readonly #highlight: Highlight = new Highlight();
  readonly #names: RowNames = new RowNames((): void => this.#invalidate());
  readonly #strokes: Strokes;
  readonly #frames: Frames;
  #given: PlotProperties = {};
  #properties: PlotProperties = {};
  #size = { width: 0, height: 0 };
  #theme: Theme | undefined;
  #shown: Scene | undefined;

  constructor(host: HTMLElement, given: PlotProperties = {}) {
    const frame = this.#frame;
    const properties = (): PlotProperties => this.#properties;
    this.#strokes = new Strokes(properties, (): Camera => this.#camera());
    this.zooming = new Zooming(given.thumbnail ? div("") : frame, properties, (): void => {
      frame.classList.toggle("is-zoomed", this.zooming.isZoomed);
      this.#properties.onZoom?.(this.zooming.isZoomed);
      this.#invalidate();
    });
    this.#frames = new Frames({
      canvas: this.#canvas,
      scene: (): Scene | undefined => this.#scene(),
      namesOf: (rows): (string | undefined)[] => this.#names.of(rows, this.#properties.nameRows),
      onFrame: (scene, annotations, isFinal): void => this.#show(scene, annotations, isFinal),
    });
    if (given.thumbnail) frame.role = "img";
    else this.#addControls(properties);
    host.append(this.#root);
    this.#observer.observe(this.#root);
    this.update(given);
  }

  /** Merges `changes` into the properties; `undefined` takes one away. */
  update(changes: PlotProperties): void {
    const former = this.#properties;
    this.#given = { ...this.#given, ...changes };
    const properties = withoutMisfits(this.#given);
    this.#properties = properties;
    const changed = (Object.keys(properties) as (keyof PlotProperties)[]).filter(
      (key): boolean => properties[key] !== former[key],
    );
    if (changed.length === 0) return;
    const isMoved = changed.includes("picture") || changed.includes("domain");
    if (isMoved && subjectKey(properties) !== subjectKey(former)) this.zooming.reset();
    if (changed.join() !== "time") {
      this.#frame.ariaLabel = describePlot(properties);
      this.#frame.dataset.tool = properties.tool ?? "pan";
      this.#help.textContent = keyHelp(properties);
      this.#frame.setAttribute("aria-description", properties.thumbnail ? "" : keyHelp(properties));
    }
    if (changed.includes("focusRow")) this.#highlight.follow(this.#shown, properties.focusRow);
    if (!changed.every((key): boolean => unpainted.includes(key))) this.#invalidate();
  }

  /** The latest frame's scene. */
  get shown(): Scene | undefined {
    return this.#shown;
  }

  /** Whether a frame is under way. None is until the plot has a size. */
  get isBusy(): boolean {
    return this.#frames.isRunning;
  }

  destroy(): void {
    this.#properties = this.#given = {};
    this.#shown = undefined;
    this.#strokes.cancel();
    this.#observer.disconnect();
    this.#frames.destroy();
    this.#root.remove();
  }

  #addControls(properties: () => PlotProperties): void {
    const frame = this.#frame;
    const controls: Controls = {
      frame,
      highlight: this.#highlight,
      strokes: this.#strokes,
      zooming: this.zooming,
      properties,
      scene: (): Scene | undefined => this.#shown,
    };
    frame.tabIndex = 0;
    frame.role = "application";
    frame.ariaRoleDescription = "plot";
    this.#pointing.append(this.#highlight.marks, this.#strokes.marks);
    frame.append(this.#pointing, this.#help, this.#highlight.tooltip);
    listenToPointer(controls);
    listenToKeys(controls);
  }

  #measure(): void {
    const { clientWidth: width, clientHeight: height } = this.#root;
    // A plot that is hidden for a while keeps up at its last size.
    if (width === 0 || height === 0) return;
    this.#size = { width, height };
    this.#theme = readTheme(this.#probe);
    this.#properties.onTheme?.(this.#theme.isDark);
    this.#invalidate();
  }

  #invalidate(): void {
    this.#root.ariaBusy = "true";
    if (this.#theme) this.#frames.invalidate();
  }

  #box(): Box {
    return frameWithin(this.#size.width, this.#size.height, this.#properties);
  }

  #camera(): Camera {
    const box = this.#box();
    this.zooming.resize(box);
    return cameraFor(this.#properties, box, this.zooming.transform);
  }

  #scene(): Scene | undefined {
    const { picture } = this.#properties;
    return picture && sceneOf({ ...this.#properties, picture }, this.#camera(), this.#theme!);
  }

  #show(scene: Scene | undefined, annotations: SVGElement[], isFinal: boolean): void {
    const { left, width, height } = scene?.camera.frame ?? this.#box();
    Object.assign(this.#frame.style, {
      left: `${left}px`,
      width: `${width}px`,
      height: `${height}px`,
    });
    this.#axes.replaceChildren(...(scene ? drawAxes(scene) : []));
    this.#annotations.replaceChildren(...annotations);
    const [rows, formerRows] = [scene, this.#shown].map(
      (of): number => (of?.picture.positions.length ?? 0) / 2,
    );
    if (scene?.picture !== this.#shown?.picture) this.#strokes.dry(rows! - formerRows!);
    this.#shown = scene;
    this.#highlight.follow(scene, this.#properties.focusRow);
    if (isFinal) this.#root.ariaBusy = "false";
    // While a trace plays, the next frame is always due, and large tables are shown by samples.
    if (scene && (scene.stride === 1 || scene.time < Infinity)) this.#properties.onDrawn?.(scene);
  }
}
