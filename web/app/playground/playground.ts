// A canvas on which points are placed, sprayed and erased while the clusters follow.
import { computed, effect, signal, untracked } from "@preact/signals-core";
import { randomNormal, randomUniform, range } from "d3";
import { html, nothing, type TemplateResult } from "lit-html";
import { formatCount } from "../../model/format.js";
import type { Domain } from "../../model/picture.js";
import type { Stage } from "../../stage/stage.js";
import type { Store } from "../../state/store.js";
import type { DrawingTool, Point, Stroke } from "../../views/plot/properties.js";
import { draw } from "../shell/dom.js";
import { afterStroke, type Drawing, drawingOf, mostPoints, sourceOf } from "./drawing.js";
import "./playground.css";

const tools: Readonly<Record<DrawingTool, [label: string, hint: string]>> = {
  spray: ["Spray", "Drag across the canvas to spray points."],
  place: ["Place", "Click or tap to place one point."],
  erase: ["Erase", "Drag over points to erase them."],
};

let hasTools = false;

function show(store: Store, drawing: Drawing): void {
  const chosen = store.chosen.peek();
  const settings = chosen?.source.rowIds ? chosen.settings : { scale: "none" as const };
  // Erasing may leave too few points for the k that was asked for.
  const k = Number(settings.k) > drawing.length ? undefined : settings.k;
  store.open(sourceOf(drawing), k === settings.k ? settings : { ...settings, k });
  if (drawing.length < mostPoints) return;
  const message = `The canvas is full at ${formatCount(mostPoints)} points. Erase some to add more.`;
  store.notify([{ code: "canvas-full", message }]);
}

/** A round group somewhere in `domain`: the way to draw without a pointer. */
function randomGroup({ x, y }: Domain): Stroke {
  const spread = randomUniform(1.5, 4)();
  const about = ([low, high]: Domain["x"]): (() => number) =>
    randomNormal(randomUniform(low + 3 * spread, high - 3 * spread)(), spread);
  const [nextX, nextY] = [about(x), about(y)];
  const points = range(60).map((): Point => [nextX(), nextY()]);
  return { tool: "place", points, radius: [0, 0], done: true };
}

function addTools(store: Store, stage: Stage): void {
  const domain: Domain = { x: [0, 100], y: [0, innerWidth < 600 ? 100 : 66] };
  const tool = signal<DrawingTool>("spray");
  const drawing = computed((): Drawing | undefined => drawingOf(store.chosen.value?.source));
  const isDrawing = computed((): boolean => !!drawing.value);

  function onDraw(stroke: Stroke): void {
    const before = drawing.peek();
    const after = before && afterStroke(before, stroke);
    if (after && after !== before) show(store, after);
    if (stroke.done) store.endGesture();
  }
  function clear(): void {
    store.endGesture();
    show(store, []);
    store.endGesture();
  }
  const toolButton = (name: DrawingTool): TemplateResult => html`<button
    aria-pressed=${tool.value === name}
    @click=${(): void => {
      tool.value = name;
    }}
  >${tools[name][0]}</button>`;

  effect((): void => {
    const extra = isDrawing.value
      ? { tool: tool.value, domain, onDraw }
      : { tool: undefined, domain: undefined, onDraw: undefined };
    untracked((): void => stage.update(extra));
  });
  draw("playground", (): unknown => {
    if (!drawing.value) return nothing;
    return html`<div class="row drawing-tools" role="group" aria-label="Drawing tools">
      <div class="segmented">${(Object.keys(tools) as DrawingTool[]).map(toolButton)}</div>
      <span class="grow wide-only"></span>
      <button class="quiet" @click=${(): void => onDraw(randomGroup(domain))}>Add a group</button>
      <button class="quiet" ?disabled=${drawing.value.length === 0} @click=${clear}>Clear</button>
    </div>
    <p class="invitation muted" ?hidden=${drawing.value.length > 0}>${tools[tool.value][1]}</p>`;
  });
}

export function startDrawing(store: Store, stage: Stage): void {
  if (!hasTools) addTools(store, stage);
  hasTools = true;
  if (store.chosen.peek()?.source.rowIds) return;
  show(store, []);
  store.endGesture();
}
