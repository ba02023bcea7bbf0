// Placeholder: not built yet.
import type { Algorithm } from "../model/algorithm.js";
import { mst } from "./mst.js";

export const hybrid = { ...mst, name: "hybrid", title: "hybrid" } as const satisfies Algorithm;
