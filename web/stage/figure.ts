import { CoppiceError } from "../model/errors.js";
import type { Store } from "../state/store.js";
import { type FigureFormat, figureOf } from "../views/plot/figure.js";
import { wait } from "../views/plot/slices.js";
import { stageOf } from "./stage.js";

/** What the store's plot shows, as a file. A trace that is playing gives its result. */
export async function figure(store: Store, format: FigureFormat): Promise<Blob> {
  const stage = stageOf(store);
  if (stage?.replay.player.isPlaying.peek()) stage.replay.player.seek(Infinity);
  while (stageOf(store)?.isBusy) await wait(20);
  const scene = stage?.plot.shown;
  if (!scene) throw new CoppiceError("no-plot", "There is no plot to save yet.");
  return figureOf(scene, format);
}
