import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { openPage, setNumber, waitForClusters } from "../support/browser.js";
import { isRed, Stencil } from "../support/ink.js";
import { caption, expectAnimationFollows, placesOf, readInk, scrubTo } from "../support/plot.js";
import { flowers, link, openFlowers, rowsOnScreen, run, showFlowers } from "./plot-support.js";

const { captions } = run.trace;
const last = captions.length - 1;
const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();

/** Every value that the slider takes from now on. */
async function watchTimes(page: Page) {
  return page.getByRole("slider", { name: "Step" }).evaluateHandle((slider: HTMLInputElement) => {
    const times: number[] = [];
    const note = () => times.at(-1) === slider.valueAsNumber || times.push(slider.valueAsNumber);
    new MutationObserver(note).observe(slider.parentElement!, { attributes: true, subtree: true });
    return times;
  });
}

test("each round shows its edges and no later ones, cuts stand out, colours follow the labels", async () => {
  const page = await openFlowers();
  expect(Math.max(...run.trace.edgeShown)).toBeGreaterThan(2);
  const checked = await expectAnimationFollows(page, run);
  expect(checked.cuts).toBe(2 * 2);
  expect(checked.colouredRows).toBeGreaterThanOrEqual(flowers.length - 4);
  expect(checked.laterEdges).toBeGreaterThan(flowers.length);

  // A cut edge is whole in its own step, and dashed once it has broken.
  const inked = async (step: number) => {
    await scrubTo(page, step);
    const ink = await readInk(page);
    const { at } = placesOf(run, ink);
    const probes = Stencil.along(at[run.tree.source.at(-1)!]!, at[run.tree.target.at(-1)!]!).slice(
      10,
      -10,
    );
    return probes.filter((pixel) => isRed(ink.near(pixel))).length / probes.length;
  };
  expect(await inked(last - 2)).toBe(0);
  expect(await inked(last - 1)).toBe(1);
  expect(await inked(last)).toSatisfy((share: number) => share > 0.4 && share < 0.9);

  // The rows lie where the axes' numbers say.
  const tick = async (label: string, nth: number) => {
    const box = (await page
      .locator(".cp-axes text", { hasText: new RegExp(`^${label}$`) })
      .nth(nth)
      .boundingBox())!;
    return [box.x + box.width / 2, box.y + box.height / 2] as const;
  };
  const [[x0], [x10], [, y0], [, y10]] = [
    await tick("0", 0),
    await tick("10", 0),
    await tick("0", 1),
    await tick("10", 1),
  ];
  for (const [row, [x, y]] of (await rowsOnScreen(page)).entries()) {
    expect(Math.abs((10 * (x - x0)) / (x10 - x0) - flowers[row]!.x)).toBeLessThan(0.1);
    expect(Math.abs((10 * (y - y0)) / (y10 - y0) - flowers[row]!.y)).toBeLessThan(0.1);
  }
});

test("a new run plays by itself, pauses and steps, and a re-cut does not replay", async () => {
  const page = await openFlowers({ reducedMotion: "no-preference" });
  await press(page, "Show the input");
  expect(await caption(page)).toBe(captions[0]);
  const times = await watchTimes(page);
  await press(page, "Next step");
  await expect.poll(async () => (await times.jsonValue()).at(-1), { timeout: 30_000 }).toBe(1);
  expect((await times.jsonValue()).some((time) => time > 0 && time < 1)).toBe(true);
  await page.getByRole("slider", { name: "Step" }).press("ArrowRight");
  expect(await caption(page)).toBe(captions[2]);
  await press(page, "Previous step");
  expect(await caption(page)).toBe(captions[1]);

  await setNumber(page, "Clusters", 2);
  await waitForClusters(page, 2);
  await expect.poll(() => caption(page), { timeout: 30_000 }).toContain("2 clusters");
  expect(await page.getByRole("button", { name: "Pause" }).count()).toBe(0);

  await page.getByRole("combobox", { name: "Algorithm" }).selectOption("genie");
  await press(page, "Pause");
  await page.getByRole("button", { name: "Play", exact: true }).waitFor();
});

test("with reduced motion nothing plays unasked, and playing shows only whole steps", async () => {
  const page = await openFlowers();
  expect(await caption(page)).toBe(captions[last]);
  await scrubTo(page, last - 2);
  const times = await watchTimes(page);
  await press(page, "Play");
  await expect.poll(() => caption(page), { timeout: 30_000 }).toBe(captions[last]);
  expect((await times.jsonValue()).filter((time) => time > last - 2)).toEqual([last - 1, last]);
});

test.each(["missing", "lost"])("the same is drawn when WebGL2 is %s", async (fate) => {
  const page = await openPage("about:blank", { reducedMotion: "reduce" });
  await page.addInitScript((isMissing) => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (this: HTMLCanvasElement, ...args: ["2d"]) {
      if ((args[0] as string) !== "webgl2") return getContext.apply(this, args);
      return isMissing ? null : Object.assign(window, { gl: getContext.apply(this, args) }).gl;
    } as typeof getContext;
  }, fate === "missing");
  await page.goto(link);
  await showFlowers(page);
  if (fate === "lost") await page.evaluate('gl.getExtension("WEBGL_lose_context").loseContext()');
  await expectAnimationFollows(page, run);
});
