// Options that the library and the command line share, and that do not bear on the clusters.
import type { NumberParameter, Parameter } from "./parameters.js";

export const threadsParameter: NumberParameter = {
  name: "threads",
  kind: "integer",
  min: 1,
  label: "Threads",
  help: "How many threads to use. Left out, one for each core, up to 8. The result is the same.",
};

export const exportParameters: readonly Parameter[] = [
  {
    name: "details",
    kind: "boolean",
    label: "Details",
    help: "Add the algorithm's own figures for each row, such as HDBSCAN's membership strength.",
  },
  {
    name: "nameColumn",
    kind: "text",
    label: "Name column",
    help: "The column that names the rows of an exported tree. Left out, the first identifier.",
  },
];
