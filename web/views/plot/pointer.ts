import { activate, type Controls } from "./controls.js";
import { pick, type Target } from "./picking.js";
import type { Point } from "./properties.js";
import { inSlices } from "./slices.js";

/** How near a mark a pointer must come, in pixels. */
const reach = { mouse: 6, touch: 14 } as const;

/** Hovering, clicking and strokes, by mouse, pen or finger. Zooming listens for itself. */
export function listenToPointer(controls: Controls): void {
  const { frame, highlight, strokes } = controls;
  let latest: MouseEvent | undefined;
  let isPicking = false;
  let isTouch = false;
  let wasStroke = false;

  function pixelOf({ clientX, clientY }: MouseEvent): Point {
    const { left, top, width, height } = frame.getBoundingClientRect();
    // A host page may have scaled the plot, as slide shows do.
    return [
      ((clientX - left) * frame.offsetWidth) / width,
      ((clientY - top) * frame.offsetHeight) / height,
    ];
  }

  async function targetOf(event: MouseEvent): Promise<Target | undefined> {
    const scene = controls.scene();
    const target =
      scene && (await inSlices(pick(scene, pixelOf(event), reach[isTouch ? "touch" : "mouse"])));
    const now = controls.scene();
    return now?.picture === scene?.picture && now?.tree === scene?.tree ? target : undefined;
  }

  async function hover(event: MouseEvent | undefined): Promise<void> {
    latest = event;
    if (isPicking) return;
    isPicking = true;
    const target = event && (await targetOf(event));
    isPicking = false;
    highlight.point(latest && target, event ? pixelOf(event) : [0, 0]);
    frame.classList.toggle("is-on-mark", highlight.target !== undefined);
    if (latest !== event) await hover(latest);
  }

  frame.addEventListener("pointerdown", (event): void => {
    const { tool = "pan", onSelect } = controls.properties();
    const chosen = event.shiftKey && onSelect ? "lasso" : tool;
    isTouch = event.pointerType === "touch";
    wasStroke = chosen !== "pan";
    if (!event.isPrimary) strokes.cancel();
    else if (chosen !== "pan" && event.button === 0) {
      frame.setPointerCapture(event.pointerId);
      strokes.begin(chosen, pixelOf(event));
      void hover(undefined);
    }
  });
  frame.addEventListener("pointermove", (event): void => {
    const { tool = "pan" } = controls.properties();
    isTouch = event.pointerType === "touch";
    strokes.showBrush(pixelOf(event));
    if (strokes.isActive) strokes.move(pixelOf(event));
    else void hover(event.buttons === 0 && tool === "pan" ? event : undefined);
  });
  frame.addEventListener("pointerup", (): void => void strokes.end(controls.scene()));
  frame.addEventListener("pointercancel", (): void => strokes.cancel());
  frame.addEventListener("pointerleave", (): void => {
    strokes.showBrush(undefined);
    if (!isTouch) void hover(undefined);
  });
  frame.addEventListener("click", async (event): Promise<void> => {
    if (wasStroke) return;
    const target = await targetOf(event);
    const shown = highlight.target;
    // A finger cannot hover, so its first tap only shows what a second would act on.
    const isConfirmed =
      !isTouch || (target?.kind === shown?.kind && target?.index === shown?.index);
    highlight.point(target, pixelOf(event), isTouch);
    if (isConfirmed) activate(controls, target);
  });
}
