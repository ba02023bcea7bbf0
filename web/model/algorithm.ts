import type { DataKind } from "./features.js";
import type { Metric } from "./options.js";
import type { Parameter } from "./parameters.js";

/** Words for the core's messages, by code. The core sends only a code and numbers. */
export type Sentences = Readonly<Record<string, (...values: number[]) => string>>;

/** All that the page, the widget, the library and the command line know of an algorithm. */
export interface Algorithm {
  readonly name: string;
  readonly title: string;
  /** One sentence on when to choose it. */
  readonly whenToChoose: string;
  /** The core gets these by name: a boolean as 0 or 1, a choice as its index. */
  readonly parameters: readonly Parameter[];
  /** Its errors, notices, captions, alternatives and curve titles. */
  readonly sentences: Sentences;
  /** Labels for those of its `facts` that are worth showing. */
  readonly facts?: Readonly<Record<string, string>>;
  /** Column names for those of its `details` that have a value for each row. */
  readonly rowDetails?: Readonly<Record<string, string>>;
  /** Where its default distance differs from the usual one for a kind of data. */
  readonly defaultMetrics?: Readonly<Partial<Record<DataKind, Metric>>>;
}
