// Long loops are generators that yield every few thousand items, so that they can be spread over
// many short tasks and dropped halfway.

export type Work<Result = void> = Generator<void, Result>;

/** Items between two yields of a loop that takes nanoseconds for each. */
const sliceSize = 1 << 14;
const taskMs = 8;

export function wait(ms: number): Promise<void> {
  return new Promise((resolve): void => void setTimeout(resolve, ms));
}

/** A timer would add 4 ms to each of a chain of tasks. */
export function nextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve): void => {
    port1.onmessage = (): void => {
      port1.close();
      resolve();
    };
    port2.postMessage(0);
  });
}

/** Runs `work` to its end, or returns undefined once it is no longer wanted. */
export async function inSlices<Result>(
  work: Work<Result>,
  isWanted: () => boolean = (): boolean => true,
  pause: () => Promise<void> = nextTask,
): Promise<Result | undefined> {
  while (isWanted()) {
    const end = performance.now() + taskMs;
    do {
      const step = work.next();
      if (step.done) return step.value;
    } while (performance.now() < end);
    await pause();
  }
  return undefined;
}

/** Calls `visit(begin, end)` over [0, count), in slices that each hold whole strides. */
export function* overRange(
  count: number,
  visit: (begin: number, end: number) => void,
  stride: number = 1,
): Work {
  const size = Math.ceil(sliceSize / stride) * stride;
  for (let begin = 0; begin < count; begin += size) {
    visit(begin, Math.min(begin + size, count));
    yield;
  }
}

/** The ascending rows for which `test` holds. */
export function* rowsWhere(count: number, test: (row: number) => boolean): Work<Int32Array> {
  const rows = new Int32Array(count);
  let found = 0;
  yield* overRange(count, (begin, end): void => {
    for (let row = begin; row < end; row++) if (test(row)) rows[found++] = row;
  });
  return rows.slice(0, found);
}
