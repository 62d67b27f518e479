import { socketUrl } from "../address.ts";
import type { AnyShape, CatalogClient, CatalogOptions } from "../api.ts";
import { toBase64 } from "../fit.ts";
import { type Joining, takeSeat } from "../joining.ts";
import { CatalogCache } from "./session/cache.ts";
import { catalogClient } from "./session/catalog-client.ts";
import { CatalogWire } from "./session/catalog-wire.ts";
import { joinPayload } from "./session/payload.ts";

/** Makes a game's `connect`. `moduleUrl` is where its client was loaded from, which may say where its server is. */
export function createConnect(game: string, moduleUrl?: string) {
  const caches = new Map<string, CatalogCache>();
  return async (join?: object, given?: CatalogOptions): Promise<CatalogClient<AnyShape>> => {
    const options = { ...given };
    const url = socketUrl(game, moduleUrl, options);
    // All of a game's rooms and instances have one catalog.
    const address = url.replace(/\?.*/, "");
    const cache = caches.get(address) ?? new CatalogCache(address);
    caches.set(address, cache);
    const payload = joinPayload(join);
    const joining: Joining<CatalogWire> = {
      name: `catalog ${toBase64(payload)} ${options.kind ?? ""}`,
      url: (place) => socketUrl(game, moduleUrl, place),
      openWire: (ticket) => new CatalogWire(cache, payload, options, ticket),
    };
    const { seat, wire } = await takeSeat(joining, options);
    return catalogClient(seat, wire.session);
  };
}
