export interface Progress {
  /** What is being done, in words for the user. */
  stage: string;
  /** How much of this stage is done, from 0 to 1. */
  fraction: number;
  /** The time that this stage is expected still to take, once that can be told. */
  secondsLeft?: number;
}

/** How a caller follows and stops long work. */
export interface Control {
  signal?: AbortSignal | undefined;
  onProgress?: ((progress: Progress) => void) | undefined;
}

/** Long work calls this often. It throws the `cancelled` error once the caller has given up. */
export type Report = (stage: string, fraction: number) => void;
