import { decompress } from "#lzma";

/** How the site's build of the glue gets its wasm; see scripts/packing.ts. */
export async function fetchPacked(url: URL): Promise<Uint8Array> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url.pathname} could not be fetched (${response.status}).`);
  return decompress(new Uint8Array(await response.arrayBuffer()));
}
