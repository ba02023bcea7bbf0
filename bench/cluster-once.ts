// Clusters one file with the built library, in a process of its own so that the peak is this job's.
import { readFileSync } from "node:fs";
import { library } from "./library.js";
import { bestOf } from "./measure.js";

export interface Clustering {
  /** From the table in memory to the result. */
  seconds: number;
  /** How far the process grew from idle, which leaves out Node and the TypeScript loader. */
  peakBytes: number;
  clusterCount: number;
}

const idleBytes: number = process.memoryUsage.rss();
const [file, options] = process.argv.slice(2) as [string, string];
await library.cluster(await library.readTable("a,b\nx,u\nx,v\ny,u\ny,v\n"), JSON.parse(options));
const table = await library.readTable(readFileSync(file));
const { seconds, value } = await bestOf(() => library.cluster(table, JSON.parse(options)), 1);
const peakBytes: number = process.resourceUsage().maxRSS * 1024 - idleBytes;
console.log(
  JSON.stringify({ seconds, peakBytes, clusterCount: value.clusterCount } satisfies Clustering),
);
