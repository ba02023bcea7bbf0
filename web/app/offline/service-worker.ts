// Keeps the whole site for use offline, and adds the headers that the host may be unable to send.
import { cacheNames, clientsClaim } from "workbox-core";
import {
  addPlugins,
  getCacheKeyForURL,
  type PrecacheEntry,
  precacheAndRoute,
} from "workbox-precaching";
import { registerRoute } from "workbox-routing";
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

const formerCache: string = `${cacheNames.precache}-former`;
const assets: string = new URL("assets/", location.href).href;

/** Other tabs go on with the former version until they reload, and may yet ask for its parts. */
async function keepFormerAssets(): Promise<void> {
  await caches.delete(formerCache);
  const [all, former] = [await caches.open(cacheNames.precache), await caches.open(formerCache)];
  for (const request of await all.keys()) {
    const isDropped = request.url.startsWith(assets) && !getCacheKeyForURL(request.url);
    if (isDropped) await former.put(request, (await all.match(request))!);
  }
}

async function formerAsset({ request }: Pick<Exchange, "request">): Promise<Response> {
  const kept = await caches.match(request, { cacheName: formerCache, ignoreVary: true });
  return withHeaders({ request, response: kept ?? (await fetch(request)) });
}

addPlugins([{ handlerWillRespond: withHeaders }]);
precacheAndRoute(self.__WB_MANIFEST, { ignoreURLParametersMatching: [/.*/] });
registerRoute(({ url }): boolean => url.href.startsWith(assets), formerAsset);

// So that the first visit, too, finds its on-demand parts once the network has gone.
clientsClaim();

// A new version waits for the user's word.
self.addEventListener("message", (event: Event): void => {
  const message = event as MessageEvent<{ type?: string } | null> & {
    waitUntil(work: unknown): void;
  };
  if (message.data?.type !== "SKIP_WAITING") return;
  message.waitUntil(keepFormerAssets().finally((): Promise<void> => self.skipWaiting()));
});
