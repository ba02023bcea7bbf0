import { spawnSync } from "node:child_process";
import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";

/** One thread, and two where the machine has them. */
export const threadCounts: readonly number[] = availableParallelism() > 1 ? [1, 2] : [1];

export interface Timed<T> {
  seconds: number;
  value: T;
}

/** The best of up to `runs` runs; fewer once they have taken `budgetSeconds`. */
export async function bestOf<T>(
  work: () => T | Promise<T>,
  runs: number = 3,
  budgetSeconds: number = 6,
): Promise<Timed<T>> {
  let best: Timed<T> | undefined;
  for (let run = 0, spent = 0; run < runs && spent < budgetSeconds; run++) {
    const start = performance.now();
    const value = await work();
    const seconds = (performance.now() - start) / 1000;
    spent += seconds;
    if (!best || seconds < best.seconds) best = { seconds, value };
  }
  return best!;
}

export function formatSeconds(seconds: number): string {
  return seconds < 1 ? `${(seconds * 1000).toPrecision(3)} ms` : `${seconds.toPrecision(3)} s`;
}

export function megabytes(bytes: number): string {
  return `${Math.round(bytes / 1e6)} MB`;
}

export function against(ours: number, theirs: number): string {
  return `${formatSeconds(ours)} against ${formatSeconds(theirs)}`;
}

export function canImport(python: string, module: string): boolean {
  return spawnSync(python, ["-c", `import ${module}`]).status === 0;
}

/** Runs a script of peers/ on so many threads, and parses the JSON that it prints. */
export function runPeer<T>(
  program: string,
  script: string,
  args: string[],
  threads: number = 1,
): T {
  const path = fileURLToPath(new URL(`peers/${script}`, import.meta.url));
  const count = String(threads);
  const limits = { OMP_NUM_THREADS: count, NUMBA_NUM_THREADS: count, OPENBLAS_NUM_THREADS: count };
  const { status, stdout, stderr } = spawnSync(program, [path, ...args], {
    env: { ...process.env, ...limits },
    encoding: "utf8",
    maxBuffer: 1 << 28,
  });
  if (status !== 0) throw new Error(`${script} failed:\n${stderr}`);
  return JSON.parse(stdout) as T;
}
