import { pixelOf } from "./camera.js";
import { activate, type Controls } from "./controls.js";
import { bestRow, canEdit, squaredLength, type Target } from "./picking.js";
import type { Point } from "./properties.js";
import { clamp, type Scene } from "./scene.js";
import { inSlices } from "./slices.js";
import { isDrawingTool } from "./strokes.js";

const directions: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const panStep = 60;
const brushStep = 16;

export function keyHelp({ tool, onEdgeClick }: ReturnType<Controls["properties"]>): string {
  const moves = isDrawingTool(tool)
    ? "Arrows: move the brush. Enter: use it."
    : `Arrows: next row. ${onEdgeClick ? "E: next edge. Enter: select or cut." : "Enter: select."}`;
  return `${moves} Shift and arrows: pan. Plus, minus, 0: zoom.`;
}

function placeOf({ camera, picture, tree }: Scene, { kind, index }: Target): Point {
  const ends = kind === "row" ? [index, index] : [tree!.source[index]!, tree!.target[index]!];
  const [a, b] = ends.map((row): Point => pixelOf(camera, picture.positions, row));
  return [(a![0] + b![0]) / 2, (a![1] + b![1]) / 2];
}

/** All that a pointer can do but the lasso, for which the legend selects whole clusters. */
export function listenToKeys(controls: Controls): void {
  const { frame, highlight, strokes, zooming } = controls;
  let brush: Point | undefined;
  const middle = (): Point => [frame.offsetWidth / 2, frame.offsetHeight / 2];

  function goTo(scene: Scene, target: Target): void {
    const [x, y] = placeOf(scene, target);
    const { width, height } = scene.camera.frame;
    if (x < 0 || y < 0 || x > width || y > height) zooming.panBy(width / 2 - x, height / 2 - y);
    highlight.point(target);
  }

  async function stepToRow(scene: Scene, [east, south]: Point): Promise<void> {
    const from = highlight.target;
    // A step is some pixels long, or a crowd would take thousands.
    const ahead = (dx: number, dy: number): number => {
      const along = dx * east + dy * south;
      return along > 4 ? along + 2 * Math.abs(dx * south - dy * east) : Infinity;
    };
    const found = await inSlices(
      from ? bestRow(scene, placeOf(scene, from), ahead) : bestRow(scene, middle(), squaredLength),
    );
    if (found && scene.picture === controls.scene()?.picture)
      goTo(scene, { kind: "row", index: found.row });
  }

  /** From the longest edge down; those between identical rows cannot be cut. */
  function stepToEdge(scene: Scene, step: number): void {
    const { weight } = scene.tree!;
    const from = highlight.target;
    const index = from?.kind === "edge" ? from.index - step : weight.length - 1;
    if (weight[index]! > 0) goTo(scene, { kind: "edge", index });
  }

  function moveBrush([east, south]: Point): void {
    const [x, y] = brush ?? middle();
    brush = [
      clamp(x + brushStep * east, 0, frame.offsetWidth),
      clamp(y + brushStep * south, 0, frame.offsetHeight),
    ];
    strokes.showBrush(brush);
  }

  /** Says whether the key was the plot's. */
  function press({ key, shiftKey }: KeyboardEvent): boolean {
    const scene = controls.scene();
    const { tool } = controls.properties();
    const direction = directions[key];
    const about = scene && highlight.target && placeOf(scene, highlight.target);
    if (direction && shiftKey) zooming.panBy(-panStep * direction[0], -panStep * direction[1]);
    else if (direction && isDrawingTool(tool)) moveBrush(direction);
    else if (direction && scene) void stepToRow(scene, direction);
    else if (key === "+" || key === "=")
      zooming.scaleBy(1.5, about?.every(Number.isFinite) ? about : undefined);
    else if (key === "-") zooming.scaleBy(1 / 1.5);
    else if (key === "0") zooming.reset();
    else if (key.toLowerCase() === "e" && scene && canEdit(scene))
      stepToEdge(scene, shiftKey ? -1 : 1);
    else if (key === "Enter" && isDrawingTool(tool)) {
      strokes.begin(tool, brush ?? middle());
      strokes.cancel();
    } else if (key === "Enter") activate(controls, highlight.target);
    else if (key === "Escape") {
      strokes.cancel();
      highlight.point(undefined);
      activate(controls, undefined);
    } else return false;
    return true;
  }

  frame.addEventListener("keydown", (event): void => {
    if (!event.ctrlKey && !event.metaKey && !event.altKey && press(event)) event.preventDefault();
  });
  frame.addEventListener("blur", (): void => {
    highlight.point(undefined);
    strokes.showBrush(undefined);
  });
}
