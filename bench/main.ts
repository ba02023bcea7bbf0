// Usage: npm run bench -- [suite ...] [--python PATH] [--data FOLDER] [--size 0.1] [--only REGEX]
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { availableParallelism, cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import type { BenchOptions, Figure, Suite } from "./suite.js";

/** Above 1 the target is met; Infinity without a target. */
function margin({ value, atLeast, atMost }: Figure): number {
  if (atLeast !== undefined) return value / atLeast;
  return atMost === undefined ? Number.POSITIVE_INFINITY : atMost / value;
}

function line(figure: Figure): string {
  const { name, value, detail, atLeast, atMost } = figure;
  const target = atLeast !== undefined ? `≥ ${atLeast}` : atMost !== undefined ? `≤ ${atMost}` : "";
  const verdict = margin(figure) >= 1 ? "" : "MISSED";
  const shown = String(Number(value.toPrecision(3)));
  return `${name.padEnd(66)} ${shown.padStart(7)} ${target.padEnd(7)} ${verdict.padEnd(6)} ${detail}`;
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    python: { type: "string", default: process.env.PYTHON ?? "python3" },
    data: { type: "string" },
    size: { type: "string", default: "1" },
    only: { type: "string", default: "" },
  },
});
const known = readdirSync(new URL("suites", import.meta.url)).map((file): string =>
  file.replace(/\.ts$/, ""),
);
const unknown = positionals.find((name): boolean => !known.includes(name));
if (unknown) {
  console.error(`There is no suite "${unknown}". Suites: ${known.join(", ")}.`);
  process.exit(1);
}
const options: BenchOptions = {
  python: values.python,
  data: values.data,
  size: Number(values.size),
  only: new RegExp(values.only),
  scratch: mkdtempSync(join(tmpdir(), "coppice-bench-")),
};

console.log(`${cpus()[0]?.model}, ${availableParallelism()} cores, Node ${process.version}`);
const figures: Figure[] = [];
try {
  for (const name of positionals.length > 0 ? positionals : known) {
    console.log(`\n${name}`);
    const { default: suite }: { default: Suite } = await import(`./suites/${name}.js`);
    for await (const figure of suite(options)) {
      console.log(typeof figure === "string" ? `skipped: ${figure}` : line(figure));
      if (typeof figure !== "string") figures.push(figure);
    }
  }
} finally {
  rmSync(options.scratch, { recursive: true });
}

console.log("\nAgainst the targets, worst first");
const targeted = figures.filter((figure): boolean => margin(figure) !== Number.POSITIVE_INFINITY);
for (const figure of targeted.sort((a, b): number => margin(a) - margin(b)))
  console.log(line(figure));
