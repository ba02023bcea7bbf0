import type { Endpoint } from "comlink";
import { loadBrowserEngine } from "../engine/load-browser.js";
import * as queries from "../queries/plotting.js";
import type { Queries } from "../session/query.js";
import { holdLifeline } from "./lifeline.js";
import { serve } from "./serve.js";

holdLifeline();
serve(
  self as Endpoint,
  queries,
  loadBrowserEngine,
  (): Promise<Queries> => import("../queries/index.js"),
);
