// Writes the generated samples, and those from vega-datasets, to public/samples.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { csvFormat, csvParse, randomLcg, randomNormal, range, shuffler } from "d3";
import { root } from "./shell.js";

type Point = [x: number, y: number];
type Group = [name: string, count: number, draw: () => Point];

const random: () => number = randomLcg(7);
const normal: () => number = randomNormal.source(random)();

function blob(x: number, y: number, spreadX: number, spreadY: number = spreadX): () => Point {
  return (): Point => {
    const [a, b] = [normal(), normal()];
    // Without its far tail, so that any stray point is one that was meant.
    return Math.hypot(a, b) > 2.5
      ? blob(x, y, spreadX, spreadY)()
      : [x + spreadX * a, y + spreadY * b];
  };
}

function along(path: (share: number) => Point, spread: number): () => Point {
  return (): Point => blob(...path(random()), spread)();
}

function arc(
  x: number,
  y: number,
  radius: number,
  from: number,
  to: number,
): (share: number) => Point {
  return (share: number): Point => {
    const angle = 2 * Math.PI * (from + share * (to - from));
    return [x + radius * Math.cos(angle), y + radius * Math.sin(angle)];
  };
}

function spiral(start: number): (share: number) => Point {
  // The root spreads the points about evenly along the arm.
  return (share: number): Point => {
    const out = Math.sqrt(0.02 + share);
    return arc(50, 33, 31 * out, start, start + 1.3)(out);
  };
}

function anywhere(): Point {
  return [100 * random(), 66 * random()];
}

const shapes: Record<string, Group[]> = {
  meadow: [
    ["ring", 300, along(arc(20, 43, 15, 0, 1), 0.9)],
    ["centre", 100, blob(20, 43, 2.8)],
    ["upper arc", 210, along(arc(62, 46, 14, 0, 0.5), 1)],
    ["lower arc", 210, along(arc(76, 50, 14, 0.5, 1), 1)],
    ["stream", 240, along((t): Point => [6 + 58 * t, 12 + 6 * Math.sin(8.5 * t + 2.2)], 0.9)],
    ["patch", 140, blob(84, 16, 4.6, 3.6)],
  ],
  rings: [
    ["inner", 80, blob(50, 33, 2.5)],
    ["middle", 260, along(arc(50, 33, 17, 0, 1), 1)],
    ["outer", 460, along(arc(50, 33, 30, 0, 1), 1)],
  ],
  outliers: [
    ["left", 200, blob(30, 26, 4.2)],
    ["right", 200, blob(55, 24, 4.2)],
    ["top", 200, blob(43, 46, 4.2)],
    ["outlier", 1, (): Point => [92, 58]],
    ["outlier", 1, (): Point => [2, 60]],
    ["outlier", 1, (): Point => [88, 6]],
  ],
  bridge: [
    ["left", 320, blob(22, 33, 7, 9)],
    ["right", 320, blob(78, 33, 7, 9)],
    ["bridge", 45, along((t): Point => [35 + 30 * t, 33], 0.5)],
  ],
  uneven: [
    ["large", 900, blob(32, 33, 11)],
    ["small", 30, blob(80, 52, 1.8)],
    ["smaller", 20, blob(84, 16, 1.6)],
  ],
  static: [
    ["arc", 300, along(arc(28, 28, 18, 0.05, 0.55), 1.1)],
    ["patch", 200, blob(76, 48, 3)],
    ["line", 220, along((t): Point => [48 + 40 * t, 10 + 12 * t], 1)],
    ["static", 220, anywhere],
  ],
  noise: [["noise", 900, anywhere]],
  spirals: range(3).map((arm): Group => [`arm ${"ABC"[arm]}`, 380, along(spiral(arm / 3), 0.45)]),
};

function write(name: string, rows: object[]): void {
  writeFileSync(join(root, `public/samples/${name}.csv`), `${csvFormat(rows)}\n`);
}

function vega(file: string): string {
  return readFileSync(join(root, "node_modules/vega-datasets/data", file), "utf8");
}

for (const [name, groups] of Object.entries(shapes)) {
  const rows = groups.flatMap(([shape, count, draw]): object[] =>
    range(count).map((): object => {
      const [x, y] = draw();
      return { x: x.toFixed(2), y: y.toFixed(2), ...(groups.length > 1 && { shape }) };
    }),
  );
  write(name, shuffler(random)(rows));
}

interface Quake {
  properties: { place: string; mag: number };
  geometry: { coordinates: number[] };
}

write("penguins", JSON.parse(vega("penguins.json")));
write("airports", csvParse(vega("airports.csv")));
write(
  "earthquakes",
  JSON.parse(vega("earthquakes.json")).features.map(({ properties, geometry }: Quake): object => {
    const [longitude, latitude, depth] = geometry.coordinates;
    return { place: properties.place, latitude, longitude, depth, magnitude: properties.mag };
  }),
);
