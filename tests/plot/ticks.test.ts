import { expect, test } from "vitest";
import type { Axis } from "../../web/model/picture.js";
import { ticksOf } from "../../web/views/plot/ticks.js";

test.each([
  ["number", -1, 1, "−1 0 1"],
  ["number", 1990, 2010, "1990 2000 2010"],
  ["number", 0, 40_000, "0 20,000 40,000"],
  ["number", 1e9, 1e9 + 0.002, "1,000,000,000.000 1,000,000,000.001 1,000,000,000.002"],
  ["number", 0, 2e-9, "0 1e−9 2e−9"],
  ["number", -1e20, 1e20, "−1e20 0 1e20"],
  ["number", -1e-9, 0, "−1e−9 −5e−10 0"],
  ["longitude", 170, 190, "170°E 180° 170°W"],
  ["latitude", -100, 100, "90°S 0° 90°N"],
  ["date", Date.UTC(2020, 0), Date.UTC(2022, 0), "2020 2021 2022"],
  ["date", Date.UTC(2020, 4, 3), Date.UTC(2020, 4, 4), "2020-05-03 12:00 2020-05-04"],
  ["none", 0, 1, ""],
] as const)("%s ticks from %d to %d are told apart", (ticks, low, high, expected) => {
  const labels = ticksOf({ ticks } as Axis, low, high, 2).map(({ label }) => label);
  expect(labels.join(" ")).toBe(expected);
});
