// Reads one file with the built library, in a process of its own so that the peak is this file's.
import { readFileSync } from "node:fs";
import type { Library } from "../web/library/types.js";
import { bestOf } from "./measure.js";

export interface Reading {
  seconds: number;
  /** How far the process grew while the file was first read, the file's own bytes included. */
  peakBytes: number;
  sum: number;
}

const library: URL = new URL("../dist/lib/library/node.js", import.meta.url);
const { readTable } = (await import(library.href)) as Library;
const read = (): ReturnType<Library["readTable"]> => readTable(readFileSync(process.argv[2]!));

await readTable("x,y\n1,2\n");
const before: number = process.memoryUsage.rss();
const { columns } = await read();
const peakBytes: number = process.resourceUsage().maxRSS * 1024 - before;
const sum: number = columns.reduce(
  (total, { numbers }): number => numbers!.reduce((part, x): number => part + Math.abs(x), total),
  0,
);
const { seconds } = await bestOf(read);
console.log(JSON.stringify({ seconds, peakBytes, sum } satisfies Reading));
