import { cancelled } from "../model/errors.js";
import type { Progress, Report } from "../model/progress.js";

const intervalMs = 50;
/** Before this, a stage's pace says little about the time that it has left. */
const settleMs = 500;

/** Turns frequent reports into a few progress events with the time left, and cancels on demand. */
export function createReporter(
  onProgress: (progress: Progress) => void,
  isCancelled: () => boolean = (): boolean => false,
): Report {
  let current = { stage: "", fraction: 0, startedMs: 0 };
  let sentMs = 0;
  return (stage: string, fraction: number): void => {
    if (isCancelled()) throw cancelled();
    const now = performance.now();
    const isNew = stage !== current.stage;
    // A stage with several passes starts again from 0, and so does its clock.
    if (isNew || fraction < current.fraction) current = { stage, fraction, startedMs: now };
    current.fraction = fraction;
    if (!isNew && now - sentMs < intervalMs) return;
    sentMs = now;
    const elapsedMs = now - current.startedMs;
    const secondsLeft = (elapsedMs * (1 - fraction)) / fraction / 1000;
    onProgress(
      elapsedMs > settleMs && fraction > 0 ? { stage, fraction, secondsLeft } : { stage, fraction },
    );
  };
}
