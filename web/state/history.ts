import { computed, type ReadonlySignal, type Signal, signal } from "@preact/signals-core";

/** Changes of one kind that follow each other this closely, as in a drag, are one step. */
const gestureMs = 800;

/** The states to go back and forward to. The present one is the caller's. */
export class History<State> {
  readonly #past: Signal<readonly State[]> = signal([]);
  readonly #future: Signal<readonly State[]> = signal([]);
  readonly canUndo: ReadonlySignal<boolean> = computed((): boolean => this.#past.value.length > 0);
  readonly canRedo: ReadonlySignal<boolean> = computed(
    (): boolean => this.#future.value.length > 0,
  );
  #gesture: { kind: string | undefined; atMs: number } | undefined;
  readonly #mostSteps: number;

  constructor(mostSteps: number) {
    this.#mostSteps = mostSteps;
  }

  /** Notes that `present` is being left. */
  record(present: State, kind?: string): void {
    const atMs = performance.now();
    const last = this.#gesture;
    this.#gesture = { kind, atMs };
    this.#future.value = [];
    if (kind !== undefined && kind === last?.kind && atMs - last.atMs < gestureMs) return;
    const past = [...this.#past.value, present];
    this.#past.value = past.slice(Math.max(past.length - this.#mostSteps, 0));
  }

  /** The next change is a step of its own, however soon it comes. */
  endGesture(): void {
    this.#gesture = undefined;
  }

  /** Forgets the latest step if it led away from a state that has been returned to. */
  retract(isPresent: (state: State) => boolean): void {
    const last = this.#past.value.at(-1);
    if (last && isPresent(last)) this.#past.value = this.#past.value.slice(0, -1);
    this.#gesture = undefined;
  }

  undo(present: State): State | undefined {
    return this.#move(present, this.#past, this.#future);
  }

  redo(present: State): State | undefined {
    return this.#move(present, this.#future, this.#past);
  }

  clear(): void {
    this.#past.value = this.#future.value = [];
  }

  #move(
    present: State,
    from: Signal<readonly State[]>,
    to: Signal<readonly State[]>,
  ): State | undefined {
    const state = from.value.at(-1);
    if (!state) return undefined;
    from.value = from.value.slice(0, -1);
    to.value = [...to.value, present];
    this.#gesture = undefined;
    return state;
  }
}
