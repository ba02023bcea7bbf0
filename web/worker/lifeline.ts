// A browser fires no event for a worker that is ended from outside. So a worker holds a lock for
// life, and whoever is granted that lock next knows that it has died. Plain HTTP has no locks.

interface LifelineMessage {
  lifeline?: string;
}

/** Call within the worker. */
export function holdLifeline(): void {
  const lifeline = `coppice-worker-${Math.random()}`;
  const hold = (): Promise<never> => {
    postMessage({ lifeline } satisfies LifelineMessage);
    return new Promise((): void => {});
  };
  navigator.locks?.request(lifeline, hold).catch((): void => {});
}

export function watchLifeline(worker: Worker, onLost: () => void): void {
  worker.addEventListener("message", ({ data }: MessageEvent<LifelineMessage>): void => {
    if (data.lifeline) void navigator.locks.request(data.lifeline, onLost);
  });
}
