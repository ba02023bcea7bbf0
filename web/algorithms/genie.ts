// Placeholder: not built yet.
import type { Algorithm } from "../model/algorithm.js";
import { mst } from "./mst.js";

export const genie = { ...mst, name: "genie", title: "genie" } as const satisfies Algorithm;
