// Words and signs over the marks. Those that would collide are left out until a zoom makes room.

import { formatNumber, shortened } from "../../model/format.js";
import { slotOf } from "../palette.js";
import { isInFrame, pixelOf } from "./camera.js";
import { type Centres, findCentres } from "./centres.js";
import { LabelSpace } from "./label-space.js";
import type { Point } from "./properties.js";
import { clamp, colourShare, edgeShare, growth, radiusOf, type Scene } from "./scene.js";
import { Segment } from "./segments.js";
import { overRange, type Work } from "./slices.js";
import { halo, rounded, shape, text, textWidth } from "./svg.js";
import { hex, slotRgb } from "./theme.js";

const mostLabels = 300;

function centreMarks(scene: Scene, { means, rows }: Centres, space: LabelSpace): SVGElement[] {
  const { camera, theme, trace, time } = scene;
  const due = trace?.centresShown ?? Infinity;
  const opacity = time === Infinity ? 1 : growth(time, due);
  if (!scene.showCentres || opacity === 0) return [];
  const arm = rows.length > 50 ? 3.5 : 5.5;
  let d = "";
  for (let label = 1; label < rows.length; label++) {
    const [x, y] = pixelOf(camera, means, label);
    if (scene.clusters!.sizes[label] === 1 || !space.claim(x, y, 2 * arm, 2 * arm)) continue;
    d += `M${rounded(x - arm)} ${rounded(y)}h${2 * arm}m${-arm} ${-arm}v${2 * arm}`;
  }
  return [
    shape("g", { class: "cp-centres", opacity, fill: "none", "stroke-linecap": "round" }, [
      shape("path", { d, stroke: hex(theme.background), "stroke-width": 5 }),
      shape("path", { d, stroke: hex(theme.ink), "stroke-width": 1.8 }),
    ]),
  ];
}

function clusterBadges(scene: Scene, { rows }: Centres, space: LabelSpace): SVGElement[] {
  const { camera, picture, theme, clusterNames, slots, colouring } = scene;
  const most = Math.round(clamp((camera.frame.width * camera.frame.height) / 12_000, 12, 30));
  const badges: SVGElement[] = [];
  const apart = new LabelSpace(camera.frame);
  const { sizes } = scene.clusters!;
  // Among many clusters, the slight ones are numbered only as a zoom closes in on them.
  const slight =
    rows.length > most ? Math.max(sizes[most]!, sizes[1]! / 200, 1) / camera.zoom ** 2 : 0;
  for (let label = 1; label < rows.length && badges.length < most; label++) {
    if (label > 5 && sizes[label]! <= slight && !clusterNames?.has(label)) continue;
    const row = rows[label]!;
    const [x, y] = pixelOf(camera, picture.positions, row);
    if (!isInFrame(camera, [x, y]) || colourShare(scene, row) < 1) continue;
    const words = shortened(clusterNames?.get(label) ?? String(label), 24);
    const width = Math.max(textWidth(words, 11) + 10, 18);
    // Many numbers close together would hide what they number.
    const isPacked = badges.length > 0 && rows.length > most && !clusterNames?.has(label);
    if (!apart.claim(x, y, 34, 34) && isPacked) continue;
    // The wider ring clears a centre's mark.
    const places = [12, 24].flatMap((gap): Point[] => {
      const away = radiusOf(scene, row) + gap;
      const aside = away + width / 2 - 9;
      return [
        [0, -away],
        [0, away],
        [aside, 0],
        [-aside, 0],
      ];
    });
    const place = places.find(([dx, dy]): boolean => space.claim(x + dx, y + dy, width, 18));
    if (!place) continue;
    const stroke = hex(colouring ? theme.edge : slotRgb(theme, slotOf(label, slots)));
    const transform = `translate(${rounded(x + place[0])} ${rounded(y + place[1])})`;
    const pill = { x: -width / 2, y: -9, width, height: 18, rx: 9, "stroke-width": 1.5 };
    badges.push(
      shape("g", { transform }, [
        shape("rect", { ...pill, stroke, fill: hex(theme.background), "fill-opacity": 0.92 }),
        text(0, 0, words),
      ]),
    );
  }
  const looks = { fill: hex(theme.ink), "font-size": 11, "font-weight": 600 };
  return [shape("g", { class: "cp-numbers", ...looks, "text-anchor": "middle" }, badges)];
}

/** Where rows can be told apart, words must not hide them. */
function blockRows({ camera, picture, spacing }: Scene, space: LabelSpace): Work {
  return overRange(spacing > 8 ? picture.positions.length / 2 : 0, (begin, end): void => {
    for (let row = begin; row < end; row++) {
      const pixel = pixelOf(camera, picture.positions, row);
      if (isInFrame(camera, pixel)) space.block(...pixel);
    }
  });
}

/** On the longest edges first, where the edge has room for its number. */
function* edgeLengths(scene: Scene, space: LabelSpace): Work<SVGElement> {
  const { tree, theme } = scene;
  const segment = new Segment(scene);
  const labels: SVGElement[] = [];
  const count = tree?.weight.length ?? 0;
  yield* overRange(count, (begin, end): void => {
    for (let i = begin; i < end && labels.length < mostLabels; i++) {
      const edge = count - 1 - i;
      const source = tree!.source[edge]!;
      const target = tree!.target[edge]!;
      if (!segment.join(source, target) || edgeShare(scene, edge) < 1) continue;
      const { x, y, dx, dy } = segment;
      const room = Math.sqrt(dx * dx + dy * dy) - radiusOf(scene, source) - radiusOf(scene, target);
      if (room < 16) continue;
      const words = formatNumber(tree!.weight[edge]!);
      const width = textWidth(words, 10);
      const fits = (along: number): boolean =>
        space.claim(x + along * dx, y + along * dy, width + 4, 10);
      const along = room > width + 10 && (room > 60 ? [0.5, 0.38, 0.62] : [0.5]).find(fits);
      if (along) labels.push(text(x + along * dx, y + along * dy, words));
    }
  });
  const looks = { fill: hex(theme.muted), "font-size": 10, ...halo(theme.background) };
  return shape("g", { class: "cp-lengths", ...looks, "text-anchor": "middle" }, labels);
}

/** Rows in view, spread over the frame where they are too many to name. */
export function* rowsToName(scene: Scene): Work<number[]> {
  const { camera, picture, selected } = scene;
  const { positions, copies } = picture;
  const { scaleX, scaleY, shiftX, shiftY, frame } = camera;
  const cell = scene.spacing > 30 ? 4 : Math.sqrt((frame.width * frame.height) / mostLabels);
  const firsts = new Map<number, number>();
  yield* overRange(positions.length / 2, (begin, end): void => {
    for (let row = begin; row < end && firsts.size < 2 * mostLabels; row++) {
      const x = shiftX + scaleX * positions[2 * row]!;
      const y = shiftY + scaleY * positions[2 * row + 1]!;
      if (!(x >= 0 && y >= 0 && x <= frame.width && y <= frame.height)) continue;
      const key = ((x / cell) << 12) | (y / cell);
      if (firsts.has(key) || (selected ? !selected[row] : copies.length > 0 && !copies[row]))
        continue;
      firsts.set(key, row);
    }
  });
  return [...firsts.values()];
}

function* rowNames(scene: Scene, space: LabelSpace, namesOf: NamesOf): Work<SVGElement> {
  const { camera, picture, theme } = scene;
  const rows = yield* rowsToName(scene);
  const labels: SVGElement[] = [];
  for (const [i, name] of namesOf(rows).entries()) {
    if (!name) continue;
    const row = rows[i]!;
    const others = scene.selected ? 0 : (picture.copies[row] ?? 1) - 1;
    const words = shortened(name, 22) + (others > 0 ? ` +${others}` : "");
    const width = textWidth(words, 10.5);
    const [x, y] = pixelOf(camera, picture.positions, row);
    const away = Math.max(radiusOf(scene, row) + 3, 6) + width / 2;
    const dx = [away, -away].find((side): boolean => space.claim(x + side, y, width, 9));
    if (dx === undefined) continue;
    const start = x + dx - (Math.sign(dx) * width) / 2;
    labels.push(text(start, y, words, { "text-anchor": dx < 0 ? "end" : undefined }));
  }
  const looks = { fill: hex(theme.ink), "font-size": 10.5, ...halo(theme.background) };
  return shape("g", { class: "cp-names", ...looks }, labels);
}

/** The names of rows, as far as they are known yet. */
export type NamesOf = (rows: number[]) => (string | undefined)[];

export function* annotate(scene: Scene, namesOf: NamesOf): Work<SVGElement[]> {
  const { picture, clusters, camera, time, stride } = scene;
  if (scene.thumbnail) return [];
  const space = new LabelSpace(camera.frame);
  const isTree = picture.kind === "tree";
  const layers: SVGElement[] = [];
  if (clusters && time > 0) {
    const centres = yield* findCentres(picture, clusters);
    // The tree's layout has no space for a mean to lie in.
    if (!isTree) layers.push(...centreMarks(scene, centres, space));
    if (scene.showClusterNumbers !== false) layers.push(...clusterBadges(scene, centres, space));
  }
  if (stride > 1 || !(isTree || scene.showRowNames)) return layers;
  yield* blockRows(scene, space);
  if (isTree && scene.showEdges !== false) layers.push(yield* edgeLengths(scene, space));
  if (scene.showRowNames) layers.push(yield* rowNames(scene, space, namesOf));
  return layers.reverse();
}
