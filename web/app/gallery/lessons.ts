import { algorithmNamed } from "../../algorithms/index.js";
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

function wins(algorithm: string, settings: Settings = {}, label?: string): Trial {
  const { title } = algorithmNamed(algorithm)!;
  return { label: label ?? title, wins: true, settings: { algorithm, ...settings } };
}

function fails(algorithm: string, settings?: Settings, label?: string): Trial {
  return { ...wins(algorithm, settings, label), wins: false };
}

export const lessons: Readonly<Record<string, readonly Lesson[]>> = {
  Shapes: [
    {
      sample: "meadow",
      sentence: "Six groups of any shape, found with no settings at all.",
      trials: [wins("hybrid")],
    },
    {
      sample: "rings",
      sentence:
        "Clear gaps are all that a tree needs. The hybrid of the 2014 article shatters uneven rings.",
      trials: [wins("mst"), fails("hybrid", { published: true }, "Published hybrid")],
    },
    {
      sample: "outliers",
      sentence: "The longest edges lead to stray points, so cutting them parts nothing else.",
      trials: [wins("lumbermark", { k: 3 }), fails("mst", { k: 3 })],
    },
    {
      sample: "bridge",
      sentence: "A thin trail of points leaves no gap to cut, but the sizes still tell.",
      trials: [wins("genie", { k: 2 }), fails("mst", { k: 2 })],
    },
    {
      sample: "uneven",
      sentence: "Expecting groups of like size, Genie carves up the large one.",
      trials: [wins("hybrid"), fails("genie", { k: 3 })],
    },
    {
      sample: "static",
      sentence: "HDBSCAN keeps the dense groups and leaves scattered rows out.",
      trials: [wins("hdbscan"), fails("mst", { k: 3 })],
    },
    {
      sample: "noise",
      sentence: "There are no groups here, and the right answer is to say so.",
      trials: [wins("hybrid"), fails("hdbscan")],
    },
    {
      sample: "spirals",
      sentence: "Each point's nearest neighbours lie along its own arm, however far that winds.",
      trials: [wins("mst", { k: 3 }), wins("hybrid")],
    },
  ],
  "Real tables": [
    {
      sample: "penguins",
      sentence: "Three species by beak, flipper and weight. Two of them touch, with no gap to cut.",
      trials: [wins("genie", { k: 3 }), fails("mst", { k: 3 })],
      credit: "Horst, Hill and Gorman; Palmer Station LTER. CC0",
    },
    {
      sample: "iris",
      sentence: "By density there are two kinds. Told of three, Lumbermark finds the species.",
      trials: [wins("lumbermark", { k: 3 }), fails("hdbscan")],
      credit: "Anderson's measurements, from Fisher (1936)",
    },
    {
      sample: "digits",
      sentence:
        "Each row is 64 pixels. In so many columns the longest edges lead to odd handwriting.",
      trials: [wins("genie", { k: 10 }), fails("mst", { k: 10 })],
      credit: "Alpaydin and Kaynak; UCI Machine Learning Repository",
    },
    {
      sample: "airports",
      sentence: "Which airports are linked by hops of at most 250 km? The tree answers exactly.",
      trials: [wins("mst", { threshold: 250 })],
      credit: "US Federal Aviation Administration",
    },
    {
      sample: "earthquakes",
      sentence: "One week's tremors. Dense swarms stand out from lone events.",
      trials: [wins("hdbscan")],
      credit: "US Geological Survey",
    },
    {
      sample: "votes",
      sentence:
        "Sixteen votes of 1984. Shared neighbours find the two parties; single edges do not.",
      trials: [wins("rock", { k: 2 }), fails("mst", { k: 2 })],
      credit: "Schlimmer (1987); UCI. CC BY 4.0",
    },
    {
      sample: "zoo",
      sentence: "Seven classes of animal, some too small to count as dense.",
      trials: [wins("rock", { k: 7 }), fails("hdbscan")],
      credit: "Forsyth (1990); UCI. CC BY 4.0",
    },
    {
      sample: "mushroom",
      sentence:
        "The ROCK paper's own run: 21 clusters, all but one wholly edible or wholly poisonous.",
      trials: [wins("rock", { published: true, theta: 0.8, k: 20 }), fails("mst", { k: 2 })],
      credit: "Schlimmer (1987); UCI. CC BY 4.0. Hypothetical specimens",
    },
  ],
};
