import type { Progress } from "../model/progress.js";

/** A run shorter than this shows no progress. */
const quietMs = 1000;
/** How often progress is written where it cannot be overwritten, as in a log. */
const logIntervalMs = 5000;

let isProgressShown = false;
let loggedMs = quietMs - logIntervalMs;

function write(line: string): void {
  process.stderr.write(isProgressShown ? `\r\x1b[K${line}` : line);
  isProgressShown = false;
}

/** One line on standard error. It may quote a file, whose text must not steer the terminal. */
export function say(message: string): void {
  write(`${message.replace(/\p{Cc}+/gu, " ")}\n`);
}

export function showProgress({ stage, fraction, secondsLeft }: Progress): void {
  const now = performance.now();
  const left = secondsLeft === undefined ? "" : `, about ${Math.ceil(secondsLeft)} s left`;
  const line = `${stage}: ${Math.floor(fraction * 100)}%${left}`;
  if (now > quietMs && process.stderr.isTTY) {
    write(line);
    isProgressShown = true;
  } else if (now - loggedMs > logIntervalMs) {
    loggedMs = now;
    say(line);
  }
}
