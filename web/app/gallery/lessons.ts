import type { Settings } from "../../model/options.js";

/** One way to cluster a sample, and whether it finds what is known to be there. */
export interface Trial {
  label: string;
  wins: boolean;
  /** Added to the sample's own. */
  settings: Settings;
}

export interface Lesson {
  sample: string;
  sentence: string;
  /** The first is the one pictured. */
  trials: readonly Trial[];
  credit?: string;
}

function wins(label: string, settings: Settings): Trial {
  return { label, wins: true, settings };
}

function fails(label: string, settings: Settings): Trial {
  return { label, wins: false, settings };
}

export const lessons: Readonly<Record<string, readonly Lesson[]>> = {
  Shapes: [
    {
      sample: "meadow",
      sentence: "Six groups of any shape, found with no settings at all.",
      trials: [wins("Hybrid", { algorithm: "hybrid" })],
    },
  ],
};
