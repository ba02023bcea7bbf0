// What the plot needs beside the result, fetched as the result and the view change.
import { computed, type ReadonlySignal } from "@preact/signals-core";
import type { Colouring, Layout, Picture } from "../model/picture.js";
import { isSameSource, type Outcome } from "../state/analysis.js";
import type { Asked } from "../state/follow.js";
import type { Store } from "../state/store.js";

/** A result with a picture of its own rows. */
export interface Plotted {
  outcome: Outcome;
  picture: Picture;
}

/** A view may come from a link, and name columns that this file lacks. */
export function hasColumn(outcome: Outcome | undefined, name: unknown): name is string {
  return outcome?.outline.columns.some((column): boolean => column.name === name) ?? false;
}

/** The two columns that the view plots, if it does. */
export function pairOf({ view, outcome }: Store): readonly [string, string] | undefined {
  const { axes } = view.value;
  const isPair =
    typeof axes === "object" && axes.every((name): boolean => hasColumn(outcome.value, name));
  return isPair ? axes : undefined;
}

function layoutOf(store: Store): Layout {
  const { axes } = store.view.value;
  const pair = pairOf(store);
  if (pair) return { kind: "columns", x: pair[0], y: pair[1] };
  if (typeof axes === "string") return { kind: axes };
  return { kind: store.outcome.value?.cut.dataKind === "alleles" ? "tree" : "auto" };
}

export function followPicture(store: Store): ReadonlySignal<Asked<Picture>> {
  const isTree = computed((): boolean => layoutOf(store).kind === "tree");
  const ofTree = store.follow("picture", (): [Layout] => [{ kind: "tree" }], "tree");
  const ofPoints = store.follow(
    "picture",
    (): [Layout] | undefined => (isTree.value ? undefined : [layoutOf(store)]),
    "points",
  );
  return computed((): Asked<Picture> => {
    const answer = store.outcome.value?.picture;
    return answer ? { answer } : (isTree.value ? ofTree : ofPoints).value;
  });
}

/** The result on show, with its picture or else the last one of the same rows. */
export function followPlotted(
  store: Store,
  asked: ReadonlySignal<Asked<Picture>>,
): ReadonlySignal<Plotted | undefined> {
  let last: Plotted | undefined;
  return computed((): Plotted | undefined => {
    const outcome = store.outcome.value;
    const { answer, error } = asked.value;
    const isSameRows = isSameSource(last?.outcome.job, outcome?.job);
    const picture = answer ?? (isSameRows && !error ? last!.picture : undefined);
    last = outcome && picture && { outcome, picture };
    return last;
  });
}

export function followColouring(store: Store): ReadonlySignal<Asked<Colouring>> {
  return store.follow(
    "colouring",
    (): [string] | undefined => {
      const { colourBy } = store.view.value;
      return hasColumn(store.outcome.value, colourBy) ? [colourBy] : undefined;
    },
    "points",
  );
}
