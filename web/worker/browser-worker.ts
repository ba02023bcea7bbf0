import type { Endpoint } from "comlink";
import { loadBrowserEngine } from "../engine/load-browser.js";
import * as queries from "../queries/index.js";
import { serve } from "./serve.js";

serve(self as Endpoint, queries, loadBrowserEngine);
