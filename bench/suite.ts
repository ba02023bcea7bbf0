/** One figure: as a rule a ratio of two measurements from this run. */
export interface Figure {
  name: string;
  value: number;
  /** What it is made of, such as "0.41 s against 1.38 s". */
  detail: string;
  atLeast?: number;
  atMost?: number;
}

export interface BenchOptions {
  /** The Python whose importable peers are timed. */
  python: string;
  /** A folder of labelled sets, for the quality figures. */
  data: string | undefined;
  /** Sizes are multiplied by this, to try a suite quickly. */
  size: number;
  /** Only figures whose name matches need be measured. */
  only: RegExp;
  /** An empty folder, removed afterwards. */
  scratch: string;
}

/** A suite is the default export of a file in suites/. A string says what was skipped, and why. */
export type Suite = (options: BenchOptions) => AsyncIterable<Figure | string>;
