// Browsers allow about 16 WebGL contexts, so all plots on a page take turns at one painter and copy
// what it paints to their own canvases. It goes when the last plot does.
import { type CanvasPainter, type Painter, type Surface, sizeCanvas } from "./painter.js";
import { PlainPainter } from "./plain-painter.js";
import { inSlices, type Work } from "./slices.js";
import { WebglPainter } from "./webgl-painter.js";

let painter: CanvasPainter | undefined;
let users = 0;
let turn: Promise<unknown> = Promise.resolve();

function workingPainter(): CanvasPainter {
  if (painter?.isLost()) painter = new PlainPainter();
  painter ??= WebglPainter.create() ?? new PlainPainter();
  return painter;
}

/** Returns the function that leaves. */
export function joinEasel(): () => void {
  // A context is slow to make, so that is done while the first result is being worked out.
  if (users++ === 0) setTimeout((): unknown => users > 0 && workingPainter());
  return (): void => {
    if (--users > 0) return;
    painter?.destroy();
    painter = undefined;
  };
}

export interface Painting {
  target: HTMLCanvasElement;
  surface: Surface;
  marks: (painter: Painter) => Work;
  isWanted: () => boolean;
}

async function paintNow(painting: Painting): Promise<number | undefined> {
  const { target, surface, marks, isWanted } = painting;
  if (!isWanted()) return undefined;
  const current = workingPainter();
  const start = performance.now();
  current.begin(surface);
  await inSlices(marks(current), isWanted, (): Promise<void> => current.settle());
  await current.settle();
  if (!isWanted()) return undefined;
  if (current.isLost()) return paintNow(painting);

  sizeCanvas(target, surface);
  const context = target.getContext("2d")!;
  context.clearRect(0, 0, target.width, target.height);
  context.drawImage(current.canvas, 0, 0, target.width, target.height);
  return performance.now() - start;
}

/** Resolves to the milliseconds that painting took, or to undefined if it was dropped. */
export function paint(painting: Painting): Promise<number | undefined> {
  const result = turn
    .then((): Promise<number | undefined> => paintNow(painting))
    .finally(joinEasel());
  turn = result.catch((): void => {});
  return result;
}
