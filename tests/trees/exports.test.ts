import { execFileSync } from "node:child_process";
import { csvParse, dsvFormat, range } from "d3";
import { describe, expect, test } from "vitest";
import { generate } from "../../bench/shapes.js";
import { parseArguments } from "../../web/cli/arguments.js";
import { command, libraryCall } from "../../web/export/repeat.js";
import { details as detailsOf } from "../../web/queries/clustering.js";
import { exported } from "../../web/queries/exports.js";
import { jobOf, session } from "../support/session.js";
import { renumbered } from "./partitions.js";

async function written(data, settings, format, options = {}) {
  const { blob, notices } = await exported(session, jobOf(data, settings), format, options);
  const text = Buffer.from(await blob.arrayBuffer()).toString();
  return { text, codes: notices.map(({ code }) => code) };
}

const line = `id,x,kind
a,0,red
b,1,red
c,3,blue
d,10,blue
e,14,blue
f,,red
`;
const halves = { algorithm: "mst", k: 2, columns: ["x"] };
const hostile = ["=1+1", `<b x="1">&it's`, "(a_b):c;", "two\nlines\u0001"];
const hostileTable = `id,x\n${hostile.map((id, x) => `"${id.replaceAll('"', '""')}",${2 ** x}`).join("\n")}\n`;

describe("labelled rows", () => {
  test("hold the names and the memberships at each cut", async () => {
    const options = {
      names: new Map([[2, "far"]]),
      cuts: { parameter: "threshold", values: [4.5, 7] },
    };
    expect((await written(line, halves, "csv", options)).text).toBe(
      `id,x,kind,cluster,cluster_name,cluster_threshold_4.5,cluster_threshold_7
a,0,red,1,,1,1
b,1,red,1,,1,1
c,3,blue,1,,1,1
d,10,blue,2,far,2,1
e,14,blue,2,far,2,1
f,,red,0,,0,0
`,
    );
  });

  test("keep cuts made by hand to the cluster column, and say so", async () => {
    const job = { ...jobOf(line, halves), edits: [{ source: 3, target: 4, cut: true }] };
    const cuts = { parameter: "k", values: [2] };
    const { blob, notices } = await exported(session, job, "csv", { cuts });
    const rows = csvParse(await blob.text());
    expect(renumbered(rows.map((row) => +row.cluster)).join("")).toBe("111230");
    expect(rows.map((row) => row.cluster_k_2).join("")).toBe("111220");
    expect(notices).toEqual([expect.objectContaining({ code: "cuts-differ" })]);
  });

  test("take thresholds in the data's own units though the clusters were scaled", async () => {
    const table = "grams,metres\n1000,0.1\n1003,0.9\n9000,0.15\n9004,0.8\n9009,0.4\n";
    const cuts = { parameter: "threshold", values: [6] };
    const { text, codes } = await written(table, { algorithm: "mst", k: 2 }, "csv", { cuts });
    expect(csvParse(text).map((row) => +row.cluster_threshold_6)).toEqual([2, 2, 1, 1, 1]);
    expect(codes).toEqual(["cuts-differ"]);
  });

  test("of a matrix hold HDBSCAN's own figures when asked", async () => {
    const data = generate("blobs", 200, 2);
    const details = await detailsOf(session, jobOf(data, { algorithm: "hdbscan" }));
    const rows = csvParse(
      (await written(data, { algorithm: "hdbscan" }, "csv", { details: true })).text,
    );
    expect(rows.map((row) => +row.x2)).toEqual(range(200).map((row) => data.values[2 * row + 1]));
    expect(rows.map((row) => +row.cluster_strength)).toEqual([...details.strength]);
    expect(rows.map((row) => +row.cluster_outlier_score)).toEqual([...details.outlierScore]);
  });

  test.each([
    [{ parameter: "theta", values: [0.5] }, "theta does not apply to mst"],
    [{ parameter: "threshold", values: [-1] }, "threshold must be a number of at least 0"],
    [{ parameter: "k", values: [9] }, "only 5 distinct rows"],
    [{ parameter: "minCoverage", values: [0.6] }, "a numeric parameter of an algorithm"],
    [{ parameter: "threshold", values: range(101) }, "up to 100 cuts"],
  ])("refuse the cuts %#", async (cuts, message) => {
    await expect(written(line, halves, "csv", { cuts })).rejects.toThrow(message);
  });
});

describe("the summary", () => {
  test("has a line for each cluster and one for the rows in none", async () => {
    const { text } = await written(line, halves, "summary", { names: new Map([[1, "=near"]]) });
    const [near, far, none, ...rest] = csvParse(text);
    expect(near).toMatchObject({
      cluster_name: "'=near",
      size: "3",
      share: "0.5",
      typical_row_name: "b",
    });
    expect(+near["sd x"]).toBeCloseTo(Math.sqrt(14) / 3, 12);
    expect([near["commonest kind"], +near["share kind"]]).toEqual(["red", 2 / 3]);
    expect(far).toMatchObject({ cluster: "2", "mean x": "12", "sd x": "2", "share kind": "1" });
    expect(none).toMatchObject({ cluster: "0", size: "1", "mean x": "", typical_row: "" });
    expect(rest).toEqual([]);
  });

  test("keeps to the input's semicolons and decimal commas", async () => {
    const { text } = await written(
      "x;y\n1,5;0,5\n2,0;1,0\n9,5;8,0\n",
      { algorithm: "mst", k: 2 },
      "summary",
    );
    expect(dsvFormat(";").parse(text)[0]["mean x"]).toBe("1,75");
  });
});

describe("the tree", () => {
  test("as edges names both ends", async () => {
    const { text, codes } = await written(line, halves, "edges");
    expect(
      text,
    ).toBe(`source,target,weight,cut,source_cluster,target_cluster,source_name,target_name
1,2,1,0,1,1,a,b
2,3,2,0,1,1,b,c
4,5,4,0,2,2,d,e
3,4,7,1,1,2,c,d
`);
    expect(codes).toEqual(["rows-outside-tree"]);
  });

  test("says when its weights are not the data's own distances", async () => {
    const { codes } = await written(
      line,
      { ...halves, algorithm: "lumbermark", minSamples: 2, scale: "zscore" },
      "edges",
    );
    expect(codes).toEqual(["scaled-weights", "reachability-weights", "rows-outside-tree"]);
  });

  test("as GraphML has every row, and the columns that describe it", async () => {
    const { text } = await written(line, halves, "graphml");
    expect(
      [...text.matchAll(/attr\.name="(\w+)" attr\.type="(\w+)"/g)].map(([, ...key]) =>
        key.join(" "),
      ),
    ).toEqual([
      "label string",
      "id string",
      "kind string",
      "cluster int",
      "weight double",
      "cut boolean",
    ]);
    expect(text.match(/<node /g)).toHaveLength(6);
    expect(text).toMatch(
      /<edge source="[34]" target="[34]"><data key="weight">7<\/data><data key="cut">true</,
    );
  });

  test.each([
    [line, "(((a:1,b:1):1,c:2):5,(d:4,e:4):3);\n"],
    ["x\n0\n0\n0\n4\n", "((1:0,2:0,3:0):4,4:4);\n"],
    ["id,x,y\nlost,,1\nonly,5,2\n", "only;\n"],
  ])("as Newick puts each node at its edge's weight (%#)", async (table, newick) => {
    expect((await written(table, { algorithm: "mst", k: 1, columns: ["x"] }, "newick")).text).toBe(
      newick,
    );
  });

  test("as Newick can be as deep as it has rows", async () => {
    const values = Float64Array.from(range(30_000), (row) => row * row);
    const { text } = await written({ values, dimensions: 1 }, { algorithm: "mst", k: 1 }, "newick");
    expect(text.startsWith(`${"(".repeat(29_999)}1:1,2:1):2,3:3)`)).toBe(true);
  });

  test("as Newick tells tips of one name apart", async () => {
    const { text, codes } = await written(line, halves, "newick", { nameColumn: "kind" });
    expect(text).toContain("(red:1,'red (row 2)':1)");
    expect(codes).toContain("tips-renamed");
  });
});

describe("GeoJSON", () => {
  const places =
    "code,lon,lat,depth,cluster\n00501,179.95,10,3.5,old\n00502,180.05,10,,old\n00503,170,10,1,new\n00504,,,2,new\n";

  test("has longitude first, within 180 degrees, and each cell as it was meant", async () => {
    const { text, codes } = await written(places, { threshold: 50 }, "geojson");
    const { type, features } = JSON.parse(text);
    expect(type).toBe("FeatureCollection");
    expect(features.map(({ geometry }) => geometry?.coordinates)).toEqual([
      [179.95, 10],
      [-179.95, 10],
      [170, 10],
      undefined,
    ]);
    expect(features[1].properties).toEqual({
      code: "00502",
      lon: 180.05,
      lat: 10,
      depth: null,
      cluster: "old",
      cluster_2: 1,
    });
    expect(codes).toEqual(["renamed-column", "rows-without-location"]);
  });

  test("is refused without locations", async () => {
    await expect(written(line, halves, "geojson")).rejects.toMatchObject({ code: "no-locations" });
  });
});

test.each([
  ["edges", [`'=1+1,"<b x=""1"">&it's"`]],
  ["graphml", [">=1+1<", ">&#60;b x=&#34;1&#34;&#62;&#38;it's<", ">two&#10;lines\ufffd<"]],
  ["newick", ["'=1+1':", `'<b x="1">&it''s':`, "'(a_b):c;':", "'two lines ':"]],
])("names stay text in %s", async (format, parts) => {
  const { text } = await written(hostileTable, halves, format, { nameColumn: "id" });
  for (const part of parts) expect(text).toContain(part);
});

describe("doing it again", () => {
  const recipe = {
    fileName: `-it's "$HOME".csv`,
    read: { header: false, separator: ";" },
    settings: {
      algorithm: "hdbscan",
      minClusterSize: 9,
      assignNoise: true,
      columns: ["a,b", "`c` *", "é\\"],
      missing: ["-999"],
    },
    cuts: { parameter: "minClusterSize", values: [4, 7] },
  };

  test("the command survives a shell", () => {
    const script = `coppice() { printf '%s\\0' "$@"; }; ${command(recipe)}`;
    const words = execFileSync("sh", ["-c", script]).toString().split("\0").slice(0, -1);
    const { fileName, read, settings, cuts } = recipe;
    expect(parseArguments(words)).toMatchObject({
      file: `./${fileName}`,
      read,
      settings,
      exporting: { cuts },
    });
  });

  test("the library call passes the same values", async () => {
    const body = libraryCall(recipe).replace(/^import .*$/gm, "");
    const call = new Function(
      "readFile",
      "readTable",
      "cluster",
      `return (async () => { ${body}; return result; })()`,
    );
    const listed = (...values) => values;
    expect(await call(listed, listed, listed)).toEqual([
      [[recipe.fileName], recipe.read],
      recipe.settings,
    ]);
  });
});
