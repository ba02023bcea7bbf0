import { lab, rgb } from "d3";
import { expect, test } from "vitest";
import { mostLegendEntries } from "../../web/model/picture.js";
import { colourCount, slotHex, slotShape } from "../../web/views/palette.js";

/** In linear RGB, at full severity: Machado, Oliveira and Fernandes, 2009. */
const visions = {
  usual: [1, 0, 0, 0, 1, 0, 0, 0, 1],
  protan: [
    0.152286, 1.052583, -0.204868, 0.114503, 0.786281, 0.099216, -0.003882, -0.048116, 1.051998,
  ],
  deutan: [
    0.367322, 0.860646, -0.227968, 0.280085, 0.672501, 0.047413, -0.01182, 0.04294, 0.968881,
  ],
  tritan: [
    1.255528, -0.076749, -0.178779, -0.078411, 0.930809, 0.147602, 0.004733, 0.691367, 0.3039,
  ],
};
const toLinear = (c: number) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4);
const fromLinear = (c: number) => (c <= 0.0031308 ? 12.92 * c : 1.055 * c ** (1 / 2.4) - 0.055);

function seen(hex: string, matrix: number[]) {
  const { r, g, b } = rgb(hex);
  const linear = [r, g, b].map((channel) => toLinear(channel / 255));
  const channel = (row: number) =>
    255 * fromLinear(linear.reduce((sum, c, i) => sum + c * matrix[3 * row + i]!, 0));
  return lab(rgb(channel(0), channel(1), channel(2)).clamp());
}

test.each(Object.entries(visions))(
  "the first nine colours stay apart under %s vision",
  (_, matrix) => {
    const close = [false, true].flatMap((dark) => {
      const hexes = Array.from({ length: colourCount / 2 }, (_, slot) => slotHex(slot, dark));
      return hexes.flatMap((first, i) =>
        hexes.slice(0, i).flatMap((second) => {
          const [p, q] = [seen(first, matrix), seen(second, matrix)];
          const difference = Math.hypot(p.l - q.l, p.a - q.a, p.b - q.b);
          return difference < 12 ? [`${first} ${second} ${difference.toFixed(1)}`] : [];
        }),
      );
    });
    expect(close).toEqual([]);
  },
);

test("no two entries of a legend look alike, and neighbours differ in shape", () => {
  const slots = Array.from({ length: mostLegendEntries }, (_, slot) => slot);
  expect(new Set(slots.map((slot) => slotHex(slot, false) + slotShape(slot))).size).toBe(
    slots.length,
  );
  expect(slots.filter((slot) => slotShape(slot) === slotShape(slot + 1))).toEqual([]);
});
