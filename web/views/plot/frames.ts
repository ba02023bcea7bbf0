import { annotate, type NamesOf } from "./annotations.js";
import { joinEasel, paint } from "./easel.js";
import { paintScene } from "./layers.js";
import type { Painter } from "./painter.js";
import type { Scene } from "./scene.js";
import { inSlices, overRange, type Work, wait } from "./slices.js";

/** What a frame may take while things move. A slower one is first drawn from a sample. */
const hasteMs = 45;
/** A sample is never smaller, since a frame's fixed cost would not shrink with it. */
const leastSample = 12_000;
/** The stillness after which a sample is filled in. */
const restMs = 70;

/** Up to this, a sample would only put off the first full frame of a new picture. */
const mostRowsUndrafted = 2_000_000;

const masks: WeakMap<object, Uint8Array> = new WeakMap();

function* maskOf({ selection, picture }: Scene): Work<Uint8Array | undefined> {
  if (!selection?.length) return undefined;
  if (masks.has(selection)) return masks.get(selection);
  const mask = new Uint8Array(picture.positions.length / 2);
  yield* overRange(selection.length, (begin, end): void => {
    for (let i = begin; i < end; i++) mask[selection[i]!] = 1;
  });
  masks.set(selection, mask);
  return mask;
}

export interface FrameOwner {
  canvas: HTMLCanvasElement;
  /** What to draw now, with every row and before its selection is looked up. */
  scene(): Scene | undefined;
  namesOf: NamesOf;
  /** The canvas has just changed to `scene`, or been cleared. `isFinal` if nothing is to follow. */
  onFrame(scene: Scene | undefined, annotations: SVGElement[], isFinal: boolean): void;
}

/** Keeps a canvas up with its scene: one frame at a time, and only ever the latest. */
export class Frames {
  isRunning = false;
  readonly #owner: FrameOwner;
  readonly #leaveEasel: () => void = joinEasel();
  readonly #pictures: WeakSet<object> = new WeakSet();
  #isStale = false;
  /** The latest change came before the one before it was drawn. */
  #isMoving = false;
  #isDestroyed = false;
  #rowsPerFrame = 80_000;

  constructor(owner: FrameOwner) {
    this.#owner = owner;
  }

  invalidate(): void {
    this.#isMoving = this.isRunning && (this.#isMoving || !this.#isStale);
    this.#isStale = true;
    if (!this.isRunning) void this.#run();
  }

  destroy(): void {
    if (!this.#isDestroyed) this.#leaveEasel();
    this.#isDestroyed = true;
    this.#owner.canvas.width = 0;
  }

  async #run(): Promise<void> {
    this.isRunning = true;
    try {
      // Changes made together share a frame.
      await Promise.resolve();
      while (this.#isStale && !this.#isDestroyed) {
        this.#isStale = false;
        await this.#catchUp();
      }
    } finally {
      this.isRunning = false;
    }
  }

  async #catchUp(): Promise<void> {
    const bare = this.#owner.scene();
    if (!bare) {
      this.#owner.canvas.width = 0;
      this.#owner.onFrame(undefined, [], true);
      return;
    }
    const scene = { ...bare, selected: await inSlices(maskOf(bare)) };
    const rows = scene.picture.positions.length / 2;
    const stride = Math.max(Math.round(rows / this.#rowsPerFrame), 1);
    const isWanted = (): boolean => !this.#isStale && !this.#isDestroyed;
    const isFirst = !this.#pictures.has(scene.picture);
    this.#pictures.add(scene.picture);
    if (isFirst && stride > 1 && rows <= mostRowsUndrafted) {
      await this.#draw(scene, isWanted);
      return;
    }
    const ms = await this.#draw({ ...scene, stride }, (): boolean => !this.#isDestroyed);
    if (ms !== undefined && rows > leastSample) {
      const affordable = ((rows / stride) * hasteMs) / ms;
      this.#rowsPerFrame = Math.max(Math.sqrt(affordable * this.#rowsPerFrame), leastSample);
    }
    if (stride === 1) return;
    for (let waited = 0; this.#isMoving && waited < restMs && isWanted(); waited += 10)
      await wait(10);
    await this.#draw(scene, isWanted);
  }

  async #draw(scene: Scene, isWanted: () => boolean): Promise<number | undefined> {
    const { canvas, namesOf } = this.#owner;
    const annotations = await inSlices(annotate(scene, namesOf), isWanted);
    const { width, height } = scene.camera.frame;
    const ratio = Math.min(devicePixelRatio, 2);
    const ms = await paint({
      target: canvas,
      surface: { width, height, ratio, background: scene.theme.background },
      marks: (painter: Painter): Work => paintScene(scene, painter),
      isWanted,
    });
    if (ms !== undefined && !this.#isDestroyed) {
      this.#owner.onFrame(scene, annotations ?? [], scene.stride === 1 && !this.#isStale);
    }
    return ms;
  }
}
