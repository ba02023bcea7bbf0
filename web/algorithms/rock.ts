// Placeholder: not built yet.
import type { Algorithm } from "../model/algorithm.js";
import { mst } from "./mst.js";

export const rock = { ...mst, name: "rock", title: "rock" } as const satisfies Algorithm;
