import {
  computed,
  effect,
  type ReadonlySignal,
  type Signal,
  signal,
  untracked,
} from "@preact/signals-core";
import { html, nothing, type TemplateResult } from "lit-html";
import type { Colouring, Picture } from "../model/picture.js";
import type { Asked } from "../state/follow.js";
import type { Store } from "../state/store.js";
import { div, keepDrawn } from "../views/dom.js";
import { iconButton } from "../views/icon-button.js";
import { Plot } from "../views/plot/plot.js";
import type { PlotProperties } from "../views/plot/properties.js";
import type { Scene } from "../views/plot/scene.js";
import { wait } from "../views/plot/slices.js";
import {
  followColouring,
  followPicture,
  followPlotted,
  hasColumn,
  type Plotted,
} from "./plotted.js";
import { Replay } from "./replay.js";
import { rowWords } from "./row-words.js";
import { selectingLegend, selectionChip } from "./selecting.js";
import { Toolbar } from "./toolbar.js";
import { waiting } from "./waiting.js";

/** All are on unless turned off, but for `embedded`. */
export interface StageOptions {
  toolbar?: boolean;
  legend?: boolean;
  timeline?: boolean;
  autoplay?: boolean;
  /** Whether a click on an edge cuts or restores it. */
  editable?: boolean;
  /** Within someone's text: the wheel needs Ctrl, and the owner says how rows were placed. */
  embedded?: boolean;
}

const icons = {
  lasso:
    "M8 15.5C5.5 14.6 4 13 4 11c0-3.3 3.6-6 8-6s8 2.7 8 6-3.6 5.5-8 5.5M8 15a2 2 0 1 0 .1 0M9 19c0 1-1 2-2.5 2",
  in: "M12 6v12M6 12h12",
  out: "M6 12h12",
  fit: "M5 9V5h4M15 5h4v4M19 15v4h-4M9 19H5v-4",
} as const;

/** Fills its host with the plot of a store's result, its view controls, legend and timeline. */
export class Stage {
  /** True once a frame of the store's result is on screen, or none can be. */
  readonly drawn: ReadonlySignal<boolean>;
  readonly picture: ReadonlySignal<Asked<Picture>>;
  readonly #plot: Plot;
  readonly #replay: Replay;
  readonly #store: Store;
  readonly #root: HTMLElement;
  readonly #plotted: ReadonlySignal<Plotted | undefined>;
  readonly #colouring: ReadonlySignal<Asked<Colouring>>;
  readonly #extra: Signal<PlotProperties> = signal({});
  readonly #isLassoing: Signal<boolean> = signal(false);
  readonly #isZoomed: Signal<boolean> = signal(false);
  readonly #stops: (() => void)[];

  constructor(host: HTMLElement, store: Store, options: StageOptions = {}) {
    this.#store = store;
    this.picture = followPicture(store);
    this.#plotted = followPlotted(store, this.picture);
    this.#colouring = followColouring(store);
    const isPlotted = computed((): boolean => this.#plotted.value?.outcome === store.outcome.value);
    this.#replay = new Replay(store, options.autoplay !== false, isPlotted);
    const [drawnCut, drawnPicture] = [signal<unknown>(), signal<unknown>()];
    this.drawn = computed((): boolean => {
      const { answer, error } = this.picture.value;
      const isShown = store.outcome.value?.cut === drawnCut.value && answer === drawnPicture.value;
      return error !== undefined || (answer !== undefined && isShown);
    });

    const [top, notes, bottom] = [div("cp-top"), div("cp-notes"), div("cp-bottom")];
    const [plotHost, overlay] = [div(""), div("")];
    this.#root = div("cp-stage", top, div("cp-area", plotHost, overlay), notes, bottom);
    host.append(this.#root);
    this.#plot = new Plot(plotHost, {
      wheelNeedsKey: options.embedded,
      onEdgeClick: options.editable === false ? undefined : (edge): void => store.editEdge(edge),
      onHover: (row): void => {
        store.hoveredRow.value = row;
      },
      onSelect: (rows): void => {
        store.selection.value = rows.length > 0 ? rows : undefined;
      },
      onDrawn: ({ clusters, picture }): void => {
        drawnCut.value = clusters;
        drawnPicture.value = picture;
      },
      onZoom: (isZoomed): void => {
        this.#isZoomed.value = isZoomed;
      },
      onTheme: (isDark): void => {
        store.dark.value = isDark;
      },
    });

    const { player, trace } = this.#replay;
    const showsCentres = computed(
      (): boolean =>
        store.view.value.centres ?? (trace.value.previous?.centresShown ?? Infinity) < Infinity,
    );
    const words = rowWords(store);
    const toolbar = new Toolbar(store);
    const legend = selectingLegend(store);
    const update = (properties: () => PlotProperties): (() => void) =>
      effect((): void => {
        const changes = properties();
        untracked((): void => this.#plot.update(changes));
      });
    this.#stops = [
      update(
        (): PlotProperties => ({
          ...this.#contents(),
          ...words.value,
          showCentres: showsCentres.value,
        }),
      ),
      update((): PlotProperties => ({ time: player.time.value, trace: trace.value.answer })),
      update((): PlotProperties => ({ focusRow: store.hoveredRow.value })),
      keepDrawn(top, (): unknown =>
        options.toolbar === false
          ? nothing
          : [
              toolbar.view(
                this.#plotted.value?.picture,
                showsCentres.value,
                !!this.#extra.value.domain,
              ),
              this.#tools(),
            ],
      ),
      keepDrawn(overlay, (): unknown => [
        this.#message(),
        selectionChip(store),
        options.toolbar === false ? this.#fitButton() : nothing,
      ]),
      keepDrawn(notes, (): unknown => [
        options.legend === false ? nothing : legend(this.#contents()),
        options.embedded ? nothing : this.#sentence(),
      ]),
      keepDrawn(bottom, (): unknown =>
        options.timeline === false ? nothing : this.#replay.timeline(),
      ),
    ];
  }

  /** What the plot shows once it has caught up. A trace that is playing gives its result. */
  async settledScene(): Promise<Scene | undefined> {
    const { player } = this.#replay;
    if (player.isPlaying.peek()) player.seek(Infinity);
    while (this.#isBehind()) await wait(20);
    return this.#plot.shown;
  }

  #isBehind(): boolean {
    const store = this.#store;
    const isDue = ({ answer, error }: Asked<unknown>): boolean => !answer && !error;
    const outcome = store.outcome.peek();
    const isColouringDue =
      hasColumn(outcome, store.view.peek().colourBy) && isDue(this.#colouring.peek());
    const isPictureDue = outcome !== undefined && isDue(this.picture.peek());
    return store.busy.peek() || isPictureDue || isColouringDue || this.#plot.isBusy;
  }

  /** Properties for the plot that the store does not hold, such as the playground's tool. */
  update(extra: PlotProperties): void {
    this.#extra.value = { ...this.#extra.peek(), ...extra };
  }

  destroy(): void {
    for (const stop of this.#stops) stop();
    this.#replay.destroy();
    this.#plot.destroy();
    this.#root.remove();
  }

  #contents(): PlotProperties {
    const store = this.#store;
    const { outcome, picture } = this.#plotted.value ?? {};
    const { edges, numbers } = store.view.value;
    const { answer, previous, error } = this.#colouring.value;
    const extra = this.#extra.value;
    return {
      picture,
      tree: outcome?.tree,
      clusters: outcome?.cut,
      slots: outcome?.slots,
      clusterNames: store.names.value,
      colouring: error ? undefined : (answer ?? previous),
      selection: store.selection.value,
      showEdges: edges,
      showClusterNumbers: numbers,
      ...extra,
      tool: this.#isLassoing.value && !this.#isDrawing() ? "lasso" : extra.tool,
    };
  }

  #isDrawing(): boolean {
    return (this.#extra.value.tool ?? "pan") !== "pan";
  }

  #message(): unknown {
    const picture = this.picture.value;
    const failed = [picture, this.#colouring.value].find(({ error }): boolean => !!error);
    if (failed) return html`<div class="cp-message">${waiting(failed)}</div>`;
    if (picture.answer || !this.#store.outcome.value || this.#isDrawing()) return nothing;
    return html`<p class="cp-message card muted late">Placing the rows…</p>`;
  }

  #fitButton(): TemplateResult {
    const fit = iconButton("Show everything", icons.fit, (): void => this.#plot.zooming.reset());
    return html`<div class="cp-tools" ?hidden=${!this.#isZoomed.value}>${fit}</div>`;
  }

  #tools(): TemplateResult {
    const { zooming } = this.#plot;
    const isPressed = this.#isLassoing.value;
    const flip = (): void => {
      this.#isLassoing.value = !isPressed;
    };
    return html`<div class="cp-tools">
      ${this.#isDrawing() ? nothing : iconButton("Lasso", icons.lasso, flip, { isPressed })}
      ${iconButton("Zoom in", icons.in, (): void => zooming.scaleBy(2))}
      ${iconButton("Zoom out", icons.out, (): void => zooming.scaleBy(0.5))}
      ${iconButton("Show everything", icons.fit, (): void => zooming.reset())}
    </div>`;
  }

  #sentence(): TemplateResult {
    const picture = this.#plotted.value?.picture;
    return html`<p class="cp-footnote">${picture?.isPlain ? nothing : picture?.sentence}</p>`;
  }
}
