import fc from "fast-check";
import { expect, test } from "vitest";
import { sampleNamed } from "../../web/app/samples.js";
import { parseLink, printLink } from "../../web/app/saved/link.js";

test("a link reads back as the settings that it was made from", () => {
  const link = {
    sample: sampleNamed("penguins"),
    settings: { algorithm: "hdbscan", minClusterSize: 12, assignNoise: false, scale: "robust" },
    read: { separator: " ", header: true },
    view: { axes: ["a,b", "c"], colourBy: "Species", labelBy: true, edges: false },
  };
  expect(parseLink(printLink(link))).toEqual(link);
});

test("any column names survive in a link", () => {
  const name = fc.string({ unit: "grapheme", minLength: 1 }).filter((text) => text === text.trim());
  fc.assert(
    fc.property(fc.array(name, { minLength: 1 }), (columns) => {
      const link = printLink({ settings: { columns }, read: {}, view: {} });
      expect(parseLink(new URL(link, "http://localhost").hash).settings).toEqual({ columns });
    }),
    { seed: 1 },
  );
});

test("a link of version 1 keeps its meaning", () => {
  expect(parseLink("#v=1&algorithm=mst&threshold=2.5&columns=x%2Cy&axes=tree")).toEqual({
    settings: { algorithm: "mst", threshold: 2.5, columns: ["x", "y"] },
    read: {},
    view: { axes: "tree" },
  });
});

test.each(["", "#", "#top"])("the address %j holds no link", (hash) => {
  expect(parseLink(hash)).toBeUndefined();
});

test.each([
  ["#v=2&k=3", /newer version/],
  ["#k=3", /no valid version/],
  ["#v=1&sample=../secret", /no sample/],
  ["#v=1&algorithm=kmeans", /algorithm must be/],
  ["#v=1&algorithm=mst&k=0", /at least 1/],
  ["#v=1&k=three", /whole number/],
  ["#v=1&algorithm=mst&k=2&threshold=1", /not both/],
  ["#v=1&algorithm=hdbscan&threshold=1", /does not apply/],
  ["#v=1&src=other.csv", /no option "src"/],
  ["#v=1&axes=x", /two columns/],
])("%s is refused with its cause", (hash, cause) => {
  expect(() => parseLink(hash)).toThrow(cause);
});
