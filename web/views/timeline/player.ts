import { batch, type Signal, signal } from "@preact/signals-core";

/** A step's length when the user plays it; an unasked run is hurried so as to end in `briskRunMs`. */
const stepMs = 1300;
const briskRunMs = 7000;
const singleStepMs = 550;
/** The share of a step's length for which it rests, complete, so that it can be read. */
const rest = 0.25;

export function prefersStillness(): boolean {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/** The clock of a trace. With reduced motion it goes from one whole step to the next. */
export class Player {
  /** Infinity stands for the end, whatever the number of steps. */
  readonly time: Signal<number> = signal(Infinity);
  readonly isPlaying: Signal<boolean> = signal(false);
  /** The last step's index; undefined, and the clock waits, while the trace is not known. */
  lastStep: number | undefined;
  #frame = 0;
  /** Where the movement under way ends. */
  #goal: number | undefined;

  seek(time: number): void {
    cancelAnimationFrame(this.#frame);
    this.#goal = undefined;
    batch((): void => {
      this.time.value =
        time >= (this.lastStep ?? Infinity) && time > 0 ? Infinity : Math.max(time, 0);
      this.isPlaying.value = false;
    });
  }

  pause(): void {
    this.seek(this.time.peek());
  }

  /** From the start, if it is at the end. */
  play(isBrisk = false): void {
    batch((): void => {
      this.seek(this.time.peek() === Infinity ? 0 : this.time.peek());
      this.isPlaying.value = true;
    });
    this.#run(Infinity, (steps): number => (isBrisk ? Math.min(briskRunMs / steps, 1000) : stepMs));
  }

  forward(): void {
    const from = this.isPlaying.peek() ? this.time.peek() : (this.#goal ?? this.time.peek());
    const goal = Math.floor(from) + 1;
    this.seek(prefersStillness() && this.lastStep !== undefined ? goal : from);
    if (this.time.peek() < goal) this.#run(goal, (): number => singleStepMs);
  }

  back(): void {
    this.seek(Math.ceil(Math.min(this.time.peek(), this.lastStep ?? 1)) - 1);
  }

  #run(goal: number, pace: (steps: number) => number): void {
    this.#goal = goal;
    const start = this.time.peek();
    // The clock runs evenly; the time moves in the first part of each step and then rests.
    let clock = Math.floor(start) + (start % 1) * (1 - rest) - (start === 0 && goal > 1 ? 0.4 : 0);
    let before: number | undefined;
    const tick = (now: number): void => {
      const steps = this.lastStep;
      // A tab that comes back from being hidden goes on where it was.
      if (steps !== undefined) clock += Math.min(now - (before ?? now), 250) / pace(steps);
      before = now;
      const whole = Math.floor(clock);
      const within = prefersStillness() ? 0 : Math.min((clock - whole) / (1 - rest), 1);
      const time = Math.max(whole + within, start);
      if (time >= Math.min(goal, steps ?? Infinity)) this.seek(goal);
      else {
        this.#frame = requestAnimationFrame(tick);
        this.time.value = time;
      }
    };
    this.#frame = requestAnimationFrame(tick);
  }
}
