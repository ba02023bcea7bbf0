import fc from "fast-check";
import { expect, test } from "vitest";
import { levelAt, levelOf, roundestIn, stepLevel } from "../../web/views/charts/cut-level.js";

test("steps visit every different length once, at a height that gives their clusters", () => {
  const lengthLists = fc.tuple(
    fc.array(fc.nat(12), { minLength: 1 }),
    fc.constantFrom(1, 0.1, 1e-300, 3.7e300),
  );
  fc.assert(
    fc.property(lengthLists, ([counts, unit]) => {
      const lengths = Float64Array.from(counts, (count) => count * unit).sort();
      const clustersAt = (height: number) => 1 + lengths.filter((length) => length > height).length;
      const expected = [...new Set([0, ...lengths])].map(clustersAt).reverse();
      let level = levelOf(lengths, 1);
      for (const [steps, clusters] of expected.entries()) {
        expect([level.clusters, clustersAt(roundestIn(level))]).toEqual([clusters, clusters]);
        expect(stepLevel(lengths, level, steps).clusters).toBe(1);
        level = stepLevel(lengths, level, -1);
      }
      expect(level).toEqual(levelAt(lengths, 0));
    }),
    { seed: 1 },
  );
});

test("a height is written with as few digits as its gap allows", () => {
  const gaps = [
    [7, 8],
    [0.529, 0.588],
    [96.2, 131],
    [0.3, 0.30001],
    [41, Infinity],
  ];
  expect(gaps.map(([low, high]) => roundestIn({ low: low!, high: high! }))).toEqual([
    7, 0.53, 100, 0.3, 50,
  ]);
});
