import { bisectLeft } from "d3";
import { slotOf } from "../palette.js";
import { pixelOf } from "./camera.js";
import { isCrowded } from "./crowd.js";
import type { Painter, Pen } from "./painter.js";
import { clamp, colourShare, edgeShare, freshness, growth, progress, type Scene } from "./scene.js";
import { Segment } from "./segments.js";
import { overRange, type Work } from "./slices.js";
import { mix, slotRgb } from "./theme.js";

/** The share of a step that a cut edge takes to break. */
const breaking = 0.35;

const plainPen = (): Pen => ({ colour: 0, alpha: 1, width: 0, isDashed: false });

/** Hairlines where edges are too many to tell apart. */
function edgeWidth({ spacing, radius }: Scene): number {
  return spacing < 4 ? 0 : clamp(0.36 * radius, 0.7, 1.5);
}

/**
 * Judged on a sample: how far edges must fade, and about how many are cut. A tree that was found
 * in other dimensions crosses itself on the plane, and at full strength would bury the rows.
 */
function surveyEdges(scene: Scene): { fade: number; cuts: number } {
  const { tree, clusters, camera, picture } = scene;
  const count = tree!.source.length;
  const step = Math.ceil(count / 1000);
  let [length, cuts] = [0, 0];
  for (let edge = step >> 1; edge < count; edge += step) {
    const [x1, y1] = pixelOf(camera, picture.positions, tree!.source[edge]!);
    const [x2, y2] = pixelOf(camera, picture.positions, tree!.target[edge]!);
    length += step * (Math.hypot(x2 - x1, y2 - y1) || 0);
    cuts += step * (clusters?.cut[edge] ?? 0);
  }
  // A plane's own tree is at most about half the root of its rows times its area.
  const planar = 0.5 * count * scene.spacing * Math.sqrt(camera.zoom);
  const fade = picture.kind === "tree" ? 1 : clamp((planar / length) ** 0.8 || 1, 0.03, 1);
  return { fade, cuts: Math.max(cuts > 5 * step ? cuts : 0, clusters?.sizes.length ?? 1) };
}

/** Edges come shortest first, and those before this one are too short to be seen. */
function firstVisibleEdge({ tree, picture, camera, time }: Scene): number {
  const [across, down] = picture.weightLength;
  if (!(across > 0 && down > 0)) return 0;
  const pixels = Math.max(across * camera.scaleX, down * -camera.scaleY);
  // The result's edges lie under its rows.
  return bisectLeft(tree!.weight, (time === Infinity ? 1.5 : 0.6) / pixels);
}

function isCut({ time, trace, clusters }: Scene, edge: number): boolean {
  if (time === Infinity) return clusters?.cut[edge] === 1;
  return trace !== undefined && time > trace.edgeCut[edge]!;
}

/** The tree's whole edges: the newest stand out, and the others take their cluster's colour. */
export function* paintEdges(scene: Scene, painter: Painter): Work {
  const { tree, trace, time, theme, clusters, slots, colouring, selected, stride } = scene;
  if (!tree) return;
  const segment = new Segment(scene);
  const pen = plainPen();
  const { fade } = surveyEdges(scene);
  const width = edgeWidth(scene) * (0.7 + 0.3 * fade);
  const hair = isCrowded(scene) && time === Infinity ? 0.5 : 1;
  const first = firstVisibleEdge(scene);
  const count = tree.source.length - first;
  const step = Math.ceil((stride * count) / tree.source.length) || 1;
  const visit = (begin: number, end: number): void => {
    for (let edge = first + begin; edge < first + end; edge += step) {
      const share = edgeShare(scene, edge);
      const source = tree.source[edge]!;
      const target = tree.target[edge]!;
      if (share === 0 || isCut(scene, edge) || !segment.join(source, target)) continue;
      const label = clusters?.labels[source] ?? 0;
      const isInCluster = label > 0 && !colouring && clusters?.cut[edge] === 0;
      const tint = isInCluster
        ? Math.min(colourShare(scene, source), colourShare(scene, target))
        : 0;
      const fresh = trace && time < Infinity ? freshness(time, trace.edgeShown[edge]!) : 0;
      const settled = mix(theme.edge, slotRgb(theme, slotOf(label, slots)), tint);
      pen.colour = mix(settled, theme.fresh, fresh * (1 - tint));
      pen.width = width * (1 + 0.7 * fresh);
      const isStray = label === 0 && colourShare(scene, source) === 1;
      pen.alpha =
        hair *
        Math.max(fade * (isStray ? 0.3 : 0.85 - 0.25 * tint), fresh * (1 - tint) * Math.sqrt(fade));
      if (selected && !(selected[source] && selected[target])) pen.alpha *= 0.25;
      segment.paint(painter, pen, 0, share);
    }
  };
  yield* overRange(count, visit, step);
}

/** Cut edges swell, snap back towards their ends, and leave a dashed line. */
export function* paintCuts(scene: Scene, painter: Painter): Work {
  const { tree, trace, time, theme, clusters, selected, stride } = scene;
  if (!tree) return;
  const segment = new Segment(scene);
  const { fade, cuts: cutCount } = surveyEdges(scene);
  // The more cuts there are, the quieter each is.
  const rarity = clamp(1.35 - 0.3 * Math.log10(cutCount), 0.4, 1);
  const isTree = scene.picture.kind === "tree";
  const strength = isTree ? 0.5 + rarity / 2 : rarity * Math.max(fade, rarity);
  const pen = plainPen();
  const width = Math.max(edgeWidth(scene), 1.2 * rarity);
  const dues = time < Infinity ? trace?.edgeCut : undefined;
  const cuts = time === Infinity ? clusters?.cut : undefined;

  const paintCut = (edge: number, due: number): void => {
    const source = tree.source[edge]!;
    const target = tree.target[edge]!;
    const isStray = clusters?.labels[source] === 0 || clusters?.labels[target] === 0;
    const isMinor = isStray || rarity < 0.5;
    if (isMinor && edge % stride > 0) return;
    const isSeen = segment.join(source, target);
    const broken = clamp((time - due) / breaking, 0, 1);
    // In a crowd a cut edge may be too short to see, and a ring points it out.
    if (!isMinor && broken < 1 && scene.spacing < 8 && Math.hypot(segment.dx, segment.dy) < 8) {
      const [x, y, ring] = [segment.x + segment.dx / 2, segment.y + segment.dy / 2, 8 * rarity];
      painter.disc(x, y, ring, ring, theme.cut, growth(time, due) * (1 - broken));
    }
    if (!isSeen) return;
    pen.colour = mix(theme.edge, theme.cut, Math.max(4 * rarity - 1.8, isStray ? 0.3 : 0.8));
    if (broken > 0) {
      pen.isDashed = true;
      pen.width = isStray ? 0.8 * width : width;
      pen.alpha = broken * (isStray ? 0.35 : 0.85) * strength * (selected ? 0.4 : 1);
      segment.paint(painter, pen, 0, 1);
    }
    if (broken === 1) return;
    pen.isDashed = false;
    pen.alpha = growth(time, due) * Math.sqrt(strength);
    pen.width = width * (1 + (isStray ? 0.4 : 1.5 * rarity) * pen.alpha);
    segment.paint(painter, pen, 0, (1 - broken) / 2);
    segment.paint(painter, pen, (1 + broken) / 2, 1);
  };
  yield* overRange((dues ?? cuts)?.length ?? 0, (begin, end): void => {
    for (let edge = begin; edge < end; edge++) {
      if (!dues) {
        if (cuts![edge] === 1) paintCut(edge, 0);
      } else if (progress(time, dues[edge]!, 1) > 0) paintCut(edge, dues[edge]!);
    }
  });
}

/** Lines other than the tree's, such as a neighbour graph. */
export function* paintLinks(scene: Scene, painter: Painter): Work {
  const { trace, time, theme } = scene;
  if (!trace) return;
  const { source, target, shown, hidden } = trace.links;
  const segment = new Segment(scene);
  const pen = { ...plainPen(), width: source.length < 3000 ? 0.9 : 0 };
  const opacity = clamp(10 / Math.sqrt(source.length), 0.08, 0.6);
  yield* overRange(source.length, (begin, end): void => {
    for (let link = begin; link < end; link++) {
      const share = growth(time, shown[link]!);
      pen.alpha = opacity * (1 - growth(time, hidden[link]!));
      if (share === 0 || pen.alpha === 0 || !segment.join(source[link]!, target[link]!)) continue;
      pen.colour = mix(theme.edge, theme.slots[0]!, 0.2 + 0.35 * freshness(time, shown[link]!));
      segment.paint(painter, pen, 0, share);
    }
  });
}
