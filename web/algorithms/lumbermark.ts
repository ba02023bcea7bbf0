// Placeholder: not built yet.
import type { Algorithm } from "../model/algorithm.js";
import { mst } from "./mst.js";

export const lumbermark = {
  ...mst,
  name: "lumbermark",
  title: "lumbermark",
} as const satisfies Algorithm;
