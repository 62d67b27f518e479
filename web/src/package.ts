// The entry of the npm package, which knows no game: so it speaks the wire on which a server describes its own.

import type { AnyShape, CatalogClient, CatalogOptions, Connect, Shape } from "./client/api.ts";
import { createConnect } from "./client/catalog/index.ts";

export type * from "./client/api.ts";

/**
 * Gives the `connect` of the game with this name, on the catalog wire. `S` says what the caller expects of the game, and
 * nothing checks it against the server.
 */
export function connector<S extends Shape = AnyShape>(game: string): Connect<S, CatalogOptions, CatalogClient<S>> {
  return createConnect(game) as unknown as Connect<S, CatalogOptions, CatalogClient<S>>;
}
