import type { Colouring, Domain, Picture } from "../../model/picture.js";
import type { Cut, Tree } from "../../model/result.js";
import type { Trace } from "../../model/trace.js";

export type Point = [x: number, y: number];
export type DrawingTool = "place" | "spray" | "erase";
export type Tool = "pan" | "lasso" | DrawingTool;

/** Part of a stroke, in the data's units. */
export interface Stroke {
  tool: DrawingTool;
  /** Points to add; for `erase`, the centres of ellipses of `radius` to clear. */
  points: Point[];
  radius: Point;
  /** The stroke has ended; `points` may then be empty. */
  done: boolean;
}

/** Arrays are compared by identity and never written to. */
export interface PlotProperties {
  picture?: Picture;
  tree?: Tree;
  clusters?: Pick<Cut, "labels" | "sizes" | "cut">;
  trace?: Trace;
  /** The trace's time: 0 is the input alone, and Infinity, the default, is the result. */
  time?: number;

  /** Each label's place in the palette, from label 0. */
  slots?: ArrayLike<number>;
  clusterNames?: ReadonlyMap<number, string>;
  colouring?: Colouring;

  /** These two are on unless turned off. */
  showEdges?: boolean;
  showClusterNumbers?: boolean;
  showCentres?: boolean;
  showRowNames?: boolean;
  /** A still picture with no axes or labels. */
  thumbnail?: boolean;
  /** For a plot within someone's text: the wheel scrolls the page unless Ctrl is held. */
  wheelNeedsKey?: boolean;

  /** Rows to stand out from the rest. */
  selection?: ArrayLike<number>;
  focusRow?: number;
  tool?: Tool;
  /** Holds the frame still while rows come and go. */
  domain?: Domain;
  /** The text alternative, in place of the plot's own. */
  description?: string;

  /** Lines for a row's tooltip. */
  describeRow?: (row: number) => Promise<readonly string[]>;
  /** Names for rows in view; they are numbered otherwise. */
  nameRows?: (rows: number[]) => Promise<readonly string[]>;
  onHover?: (row: number | undefined) => void;
  /** Ascending rows; none when the selection is cleared. */
  onSelect?: (rows: Int32Array) => void;
  /** Edges can be picked only when this is given. */
  onEdgeClick?: (edge: number) => void;
  onDraw?: (stroke: Stroke) => void;
  /** A frame with every mark of these properties is on screen. */
  onDrawn?: (drawn: PlotProperties) => void;
  onZoom?: (isZoomed: boolean) => void;
  onTheme?: (isDark: boolean) => void;
}

/** Owners fetch the parts one by one, so for a moment some may belong to other rows. */
export function withoutMisfits(properties: PlotProperties): PlotProperties {
  const { picture, tree, clusters, trace, colouring } = properties;
  const rows = (picture?.positions.length ?? 0) / 2;
  const clustersFit = clusters?.labels.length === rows;
  const edges = tree?.source.length ?? rows;
  const treeFits = edges < rows && (!clustersFit || clusters.cut.length === edges);
  const traceFits =
    treeFits && trace?.rowColoured.length === rows && trace.edgeCut.length === edges;
  const coloured = colouring?.kind === "scale" ? colouring.shares : colouring?.codes;
  return {
    ...properties,
    tree: treeFits ? tree : undefined,
    clusters: clustersFit ? clusters : undefined,
    trace: traceFits ? trace : undefined,
    colouring: coloured?.length === rows ? colouring : undefined,
  };
}

export function clusterName(label: number, { clusterNames }: PlotProperties): string {
  return label === 0 ? "No cluster" : clusterNames?.get(label) || `Cluster ${label}`;
}
