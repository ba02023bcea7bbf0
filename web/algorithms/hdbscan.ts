// Placeholder: not built yet.
import type { Algorithm } from "../model/algorithm.js";
import { mst } from "./mst.js";

export const hdbscan = { ...mst, name: "hdbscan", title: "hdbscan" } as const satisfies Algorithm;
