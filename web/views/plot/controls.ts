import type { Highlight } from "./highlight.js";
import { rowsOnSpot, type Target } from "./picking.js";
import type { PlotProperties } from "./properties.js";
import type { Scene } from "./scene.js";
import { inSlices } from "./slices.js";
import type { Strokes } from "./strokes.js";
import type { Zooming } from "./zooming.js";

/** What the pointer and the keyboard act on. */
export interface Controls {
  frame: HTMLElement;
  highlight: Highlight;
  strokes: Strokes;
  zooming: Zooming;
  properties(): PlotProperties;
  /** The scene on screen. */
  scene(): Scene | undefined;
}

/** Cuts or restores an edge, selects the rows on a spot, or with no target clears the selection. */
export function activate(controls: Controls, target: Target | undefined): void {
  const { onEdgeClick, onSelect, selection, tree } = controls.properties();
  const scene = controls.scene();
  if (target?.kind === "edge") {
    if (tree === scene?.tree) onEdgeClick?.(target.index);
  } else if (target && scene) {
    void inSlices(rowsOnSpot(scene, target.index)).then((rows): void => onSelect?.(rows!));
  } else if (selection?.length) onSelect?.(new Int32Array());
}
