// Reads the plot from its canvas's pixels, and compares it with a run of the core in this process.
import { rgb } from "d3";
import type { Page } from "playwright-core";
import { PNG } from "pngjs";
import { expect } from "vitest";
import type { Settings } from "../../web/model/options.js";
import type { Layout } from "../../web/model/picture.js";
import { cut, picture, trace, tree } from "../../web/queries/index.js";
import { colourCount, slotHex } from "../../web/views/palette.js";
import { cameraFor, pixelOf } from "../../web/views/plot/camera.js";
import { radiusOf, sceneOf } from "../../web/views/plot/scene.js";
import { Ink, isRed, type Pixel, Stencil } from "./ink.js";
import { jobOf, session } from "./session.js";

export type Run = Awaited<ReturnType<typeof runOf>>;

/** What the page should be showing for this file and these settings. */
export async function runOf(csv: string, settings: Settings, layout?: Layout) {
  const job = jobOf(csv, settings);
  return {
    cut: await cut(session, job),
    tree: await tree(session, job),
    trace: await trace(session, job),
    picture: await picture(session, job, layout),
  };
}

export async function waitForPlot(page: Page): Promise<void> {
  const stage = page.locator(".cp-stage").first();
  await stage.locator('.cp-timeline[aria-busy="false"]').waitFor();
  await stage.locator('.cp-plot[aria-busy="false"]').waitFor();
}

/** Moves the timeline, and waits until that moment is drawn. */
export async function scrubTo(page: Page, time: number): Promise<void> {
  await page.locator('.cp-timeline[aria-busy="false"]').first().waitFor();
  await page.getByRole("slider", { name: "Step", exact: true }).first().fill(String(time));
  await waitForPlot(page);
}

export async function caption(page: Page): Promise<string> {
  return (await page.locator(".cp-caption").first().textContent())!;
}

/** The marks alone: axes and labels are not on the canvas. The page's pixel ratio must be 1. */
export async function readInk(page: Page): Promise<Ink> {
  await waitForPlot(page);
  const canvas = page.locator(".cp-stage canvas").first();
  const url = await canvas.evaluate((element: HTMLCanvasElement) => element.toDataURL());
  return new Ink(PNG.sync.read(Buffer.from(url.split(",")[1]!, "base64")));
}

/** Where the unzoomed plot puts each row, and how large it draws it. */
export function placesOf({ picture }: Run, { width, height }: { width: number; height: number }) {
  const camera = cameraFor({ picture }, { left: 0, top: 0, width, height }, { k: 1, x: 0, y: 0 });
  const scene = sceneOf({ picture }, camera, undefined as never);
  const rows = Array.from({ length: picture.positions.length / 2 }, (_, row) => row);
  return {
    camera,
    at: rows.map((row) => pixelOf(camera, picture.positions, row)),
    radius: rows.map((row) => radiusOf(scene, row)),
  };
}

/** How many marks of each kind were told apart from the others, over all steps. */
export type Checked = Record<
  "edges" | "laterEdges" | "cuts" | "links" | "spheres" | "plainRows" | "colouredRows",
  number
>;

function checkStep(
  run: Run,
  ink: Ink,
  step: number,
  checked: Checked,
  colours: Map<number, string>,
) {
  const { tree, trace, picture, cut } = run;
  const { camera, at, radius } = placesOf(run, ink);
  const { links, spheres } = trace;
  const isOn = (marks: typeof links | typeof spheres, i: number) =>
    marks.shown[i]! <= step && step < marks.hidden[i]!;
  const ends = (marks: typeof links | typeof tree, i: number) =>
    [at[marks.source[i]!]!, at[marks.target[i]!]!] as const;
  const radii = (i: number): Pixel => [
    picture.weightLength[0] * camera.scaleX * spheres.radius[i]! || 9,
    picture.weightLength[1] * -camera.scaleY * spheres.radius[i]! || 9,
  ];
  const edges = [...tree.source.keys()];
  const shown = edges.filter(
    (edge) => Math.min(trace.edgeShown[edge]!, trace.edgeCut[edge]!) <= step,
  );
  const linksOn = [...links.source.keys()].filter((i) => isOn(links, i));
  const spheresOn = [...spheres.row.keys()].filter((i) => isOn(spheres, i));
  const spots = [...at.keys()].filter((row) => picture.copies[row] !== 0 && at[row]![0] >= 0);

  const [dots, lines, cuts, others] = [0, 0, 0, 0].map(() => new Stencil(ink)) as [
    Stencil,
    Stencil,
    Stencil,
    Stencil,
  ];
  for (const row of spots) dots.ellipse(at[row]!, 1.32 * radius[row]! + 3);
  for (const edge of shown) (trace.edgeCut[edge]! <= step ? cuts : lines).line(...ends(tree, edge));
  for (const i of linksOn) others.line(...ends(links, i));
  for (const i of spheresOn) others.ellipse(at[spheres.row[i]!]!, radii(i)[0] + 2, radii(i)[1] + 2);
  const isBare = (pixel: Pixel) => [dots, lines, cuts, others].every((s) => s.count(pixel) === 0);
  const clearOfDots = (marks: typeof links | typeof tree, i: number) =>
    Stencil.along(...ends(marks, i)).filter((pixel) => dots.count(pixel) === 0);
  const where = (what: string) => `${what} at step ${step} (${trace.captions[step]})`;

  expect(ink.pixels().filter(isBare).slice(0, 5), where("ink outside any mark")).toEqual([]);
  for (const edge of edges) {
    const probes = clearOfDots(tree, edge);
    if (trace.edgeCut[edge]! <= step) {
      // Long enough to hold a dash.
      const own = probes.filter((pixel) => lines.count(pixel) + others.count(pixel) === 0);
      if (own.length < 8) continue;
      expect(
        own.some((pixel) => isRed(ink.near(pixel))),
        where(`cut edge ${edge}`),
      ).toBe(true);
      const gaps = own.filter((pixel) => ink.near(pixel)[3] < 8);
      if (trace.edgeCut[edge] === step && step < trace.captions.length - 1) {
        expect(gaps, where(`gaps in edge ${edge}, which is still whole,`)).toEqual([]);
      }
      checked.cuts++;
    } else if (trace.edgeShown[edge]! <= step) {
      const faint = probes.filter((pixel) => ink.near(pixel)[3] < 8);
      expect(faint, where(`gaps in edge ${edge}`)).toEqual([]);
      if (probes.length > 0) checked.edges++;
      if (trace.rowColoured[tree.source[edge]!]! <= step) continue;
      const red = probes.filter((pixel) => cuts.count(pixel) === 0 && isRed(ink.near(pixel)));
      expect(red, where(`uncut edge ${edge} drawn as cut`)).toEqual([]);
    } else if (probes.some(isBare)) checked.laterEdges++;
  }
  for (const i of linksOn) {
    const probes = clearOfDots(links, i);
    expect(
      probes.filter((pixel) => ink.near(pixel)[3] === 0),
      where(`gaps in link ${i}`),
    ).toEqual([]);
    if (probes.length > 0) checked.links++;
  }
  for (const i of spheresOn) {
    const [x, y] = at[spheres.row[i]!]!;
    const rim: Pixel = [x + radii(i)[0] - 0.5, y];
    if (!(rim[0] < ink.width - 2) || dots.count(rim) > 0) continue;
    expect(ink.near(rim)[3], where(`sphere ${i}`)).toBeGreaterThan(0);
    checked.spheres++;
  }
  for (const row of spots) {
    if (dots.count(at[row]!) > 1 || cuts.count(at[row]!) > 0) continue;
    const colour = ink.hexAt(at[row]!);
    const slot = Ink.nearest(colour, [...palette, plainRow]);
    const label = cut.labels[row]!;
    if (trace.rowColoured[row]! > step || label === 0) {
      expect([plainRow, palette[0]], where(`plain row ${row}, ${colour},`)).toContain(slot);
      checked.plainRows++;
    } else {
      if (!colours.has(label)) colours.set(label, slot);
      expect(slot, where(`row ${row} of cluster ${label}`)).toBe(colours.get(label));
      checked.colouredRows++;
    }
  }
}

/** The grey of rows in no cluster, then the clusters' colours. */
const palette = Array.from({ length: colourCount + 1 }, (_, i) => slotHex(i - 1, false));
const plainRow = "#7c858c";

/**
 * Scrubs through every step of the light, unzoomed plot. Each must show its caption, its edges,
 * cuts, links, spheres and colours, and no ink besides; and each cluster must have the colour that
 * the legend gives it. A few hundred rows at most leave enough marks apart to be checked.
 */
export async function expectAnimationFollows(page: Page, run: Run): Promise<Checked> {
  const checked = {
    edges: 0,
    laterEdges: 0,
    cuts: 0,
    links: 0,
    spheres: 0,
    plainRows: 0,
    colouredRows: 0,
  };
  const colours = new Map<number, string>();
  for (const [step, words] of run.trace.captions.entries()) {
    await scrubTo(page, step);
    expect(await caption(page)).toBe(words);
    checkStep(run, await readInk(page), step, checked, colours);
  }
  const marks = page.locator(".cp-legend path");
  const fills = await marks.evaluateAll((paths) =>
    paths.map((path) => getComputedStyle(path).fill),
  );
  const legend = fills.map((fill) => rgb(fill).formatHex());
  for (const [label, colour] of colours) {
    if (label <= 45) expect(colour, `cluster ${label} against the legend`).toBe(legend[label - 1]);
  }
  for (const kind of ["edges", "laterEdges", "plainRows", "colouredRows"] as const) {
    expect(checked[kind], `${kind} that could be checked`).toBeGreaterThan(0);
  }
  return checked;
}
