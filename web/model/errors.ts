/** Something that was left out, filled in or adjusted. `code` is stable; `message` is a sentence. */
export interface Notice {
  code: string;
  message: string;
}

/** An expected failure. `code` is stable; `message` gives the value, the place and the remedy. */
export class CoppiceError extends Error {
  override readonly name: string = "CoppiceError";
  readonly code: string;

  constructor(code: string, message: string) {
    super(message);
    this.code = code;
  }
}

export function cancelled(): CoppiceError {
  return new CoppiceError("cancelled", "The run was cancelled.");
}

export function outOfMemory(): CoppiceError {
  return new CoppiceError(
    "out-of-memory",
    "There is not enough memory for this job. Use fewer rows or columns.",
  );
}

export function workerFailed(): CoppiceError {
  return new CoppiceError(
    "worker-failed",
    "The background worker could not start or has stopped. It may have run out of memory, or the page's policy may forbid it (a widget needs worker-src blob:).",
  );
}

/** Gives any thrown value a code. Whatever was not foreseen is `internal`. */
export function toCoppiceError(thrown: unknown): CoppiceError {
  if (thrown instanceof CoppiceError) return thrown;
  const text = thrown instanceof Error ? thrown.message : String(thrown);
  if (thrown instanceof RangeError && /allocat|memory/i.test(text)) return outOfMemory();
  return new CoppiceError("internal", `Coppice failed unexpectedly: ${text}`);
}
