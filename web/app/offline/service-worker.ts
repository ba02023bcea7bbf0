// Keeps the whole site for use offline, and adds the headers that the host may be unable to send.
import { clientsClaim } from "workbox-core";
import { addPlugins, type PrecacheEntry, precacheAndRoute } from "workbox-precaching";
import { isolationHeaders, workerHeaders } from "./policy.js";

declare const self: Pick<Worker, "addEventListener"> & {
  __WB_MANIFEST: PrecacheEntry[];
  skipWaiting(): Promise<void>;
};

interface Exchange {
  request: Request;
  response: Response;
}

async function withHeaders({ request, response }: Exchange): Promise<Response> {
  const headers = new Headers(response.headers);
  const added = { ...isolationHeaders, ...(request.mode !== "navigate" && workerHeaders) };
  for (const [name, value] of Object.entries(added)) headers.set(name, value);
  return new Response(response.body, { status: response.status, headers });
}

addPlugins([{ handlerWillRespond: withHeaders }]);
precacheAndRoute(self.__WB_MANIFEST, { ignoreURLParametersMatching: [/.*/] });

// So that the first visit, too, finds its on-demand parts once the network has gone.
clientsClaim();

// A new version waits for the user's word.
self.addEventListener("message", (event: MessageEvent<{ type?: string } | null>): void => {
  if (event.data?.type === "SKIP_WAITING") void self.skipWaiting();
});
