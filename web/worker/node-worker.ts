import { parentPort } from "node:worker_threads";
import { loadNodeEngine } from "../engine/load-node.js";
import * as queries from "../queries/index.js";
import { nodeEndpoint } from "./node-endpoint.js";
import { serve } from "./serve.js";

serve(nodeEndpoint(parentPort!), queries, loadNodeEngine);
