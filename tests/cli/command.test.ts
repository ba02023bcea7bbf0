import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { generate, toCsv } from "../../bench/shapes.js";
import { parseArguments } from "../../web/cli/arguments.js";
import { flagGroups } from "../../web/cli/flags.js";
import { helpText } from "../../web/cli/help.js";
import { kebabCase } from "../../web/model/parameters.js";

const manifest = JSON.parse(readFileSync("package.json", "utf8"));
const bin = resolve(manifest.bin.coppice);
const folder = mkdtempSync(join(tmpdir(), "coppice-"));
const csv = "name,x,y\na,0,0\nb,0,1\nc,1,0\nd,9,9\ne,9,8\n";
writeFileSync(join(folder, "points.csv"), csv);
writeFileSync(join(folder, "notes.csv"), "name,note\ne,last\na,first\n");
afterAll(() => rmSync(folder, { recursive: true }));

function coppice(args: string, input = "") {
  const options = { cwd: folder, input, encoding: "utf8" } as const;
  return spawnSync(process.execPath, [bin, ...args.split(" ").filter(Boolean)], options);
}

describe("arguments", () => {
  test.each([
    ["--missing -999,NA --missing=0", { settings: { missing: ["-999", "NA", "0"] } }],
    ["-k 3 --columns a\\,b,c", { settings: { k: 3, columns: ["a,b", "c"] } }],
    ["--algorithm hdbscan --min-cluster-size=9", { settings: { minClusterSize: 9 } }],
    ["--no-header", { read: { header: false } }],
    ["--header false", { read: { header: false } }],
    ["--header=false --decimal ,", { read: { header: false, decimal: "," } }],
    ["--cuts threshold=4,7", { exporting: { cuts: { parameter: "threshold", values: [4, 7] } } }],
    ["--published", { settings: { published: true } }],
  ])("%s", (args, expected) => {
    expect(parseArguments([...args.split(" "), "f"])).toMatchObject({ file: "f", ...expected });
  });

  test("the help lists every flag", () => {
    for (const { name } of flagGroups.flatMap((group) => group.parameters)) {
      expect(helpText()).toMatch(new RegExp(`^  (-., )?--${kebabCase(name)} `, "m"));
    }
  });
});

test("prints the input with a cluster column, and its decisions on standard error", () => {
  const { status, stdout, stderr } = coppice("points.csv --algorithm mst --k 2");
  expect(status).toBe(0);
  expect(stdout).toBe("name,x,y,cluster\na,0,0,1\nb,0,1,1\nc,1,0,1\nd,9,9,2\ne,9,8,2\n");
  expect(stderr).toMatch(/x.*y.*2 clusters in 5 rows/s);
});

test("reads standard input, and can be quiet", () => {
  expect(coppice("- --threshold 2 --format labels -q", csv)).toMatchObject({
    stdout: "1\n1\n1\n2\n2\n",
    stderr: "",
  });
});

test("writes the format that the output's extension names", () => {
  expect(coppice("points.csv --threshold 2 -o out.json").stdout).toBe("");
  expect(JSON.parse(readFileSync(join(folder, "out.json"), "utf8"))).toMatchObject({
    labels: [1, 1, 1, 2, 2],
    clusterCount: 2,
    edges: { cut: [0, 0, 0, 1] },
    settings: { algorithm: "mst", threshold: 2 },
  });
});

test("joins a second file and adds further cuts", () => {
  const { stdout } = coppice("points.csv --threshold 2 --join notes.csv --cuts threshold=20");
  expect(stdout).toMatch(/^e,9,8,last,2,1$/m);
});

test("prints its version", () => {
  expect(coppice("--version").stdout).toBe(`${manifest.version}\n`);
});

test.each([
  ["", 2, /Name a file/],
  ["points.csv --clusters 2", 2, /no option --clusters/],
  ["points.csv --k", 2, /--k needs a value/],
  ["points.csv --k two", 2, /whole number.*"two"/],
  ["points.csv --algorithm mst --min-samples 3", 2, /min-samples does not apply to mst/],
  ["points.csv --algorithm mst --k 9", 1, /only 5 distinct rows/],
  ["absent.csv", 1, /Cannot read absent.csv: no such file/],
  [".", 1, /Cannot read \./],
  ["-", 1, /empty/],
  ["points.csv -o absent/out.csv", 1, /Cannot write/],
  ["points.csv --minClusterSize 5", 2, /no option --minClusterSize. Write --min-cluster-size/],
  ["points.csv -o out.parquet", 2, /No format is written as .parquet/],
  ["points.csv --format labels --details", 2, /--details adds columns/],
  ["points.csv --format labels -o ./points.csv", 1, /also an input/],
])("`coppice %s` exits with %d and one message", (args, status, message) => {
  const result = coppice(args);
  expect(result).toMatchObject({ status, stdout: "" });
  expect(result.stderr).toMatch(/^coppice: .+\n$/);
  expect(result.stderr).toMatch(message);
});

test("stops quietly when its reader has gone", () => {
  writeFileSync(join(folder, "many.csv"), toCsv(generate("blobs", 20_000, 2)));
  const pipeline = 'set -o pipefail; "$0" "$1" many.csv --algorithm mst -q | head -n 1';
  const options = { cwd: folder, encoding: "utf8" } as const;
  expect(spawnSync("bash", ["-c", pipeline, process.execPath, bin], options)).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/cluster\n$/),
    stderr: "",
  });
});
