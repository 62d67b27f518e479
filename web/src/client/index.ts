import { socketUrl } from "./address.ts";
import type { AnyShape, Client, ConnectOptions } from "./api.ts";
import { type Joining, keyPrefix, takeSeat } from "./joining.ts";
import { claimWithItsClient, ONLY, seatName, seatsOfOtherSchemas } from "./packed/other-schema.ts";
import { PackedWire, writeHello } from "./packed/packed-wire.ts";
import { packedTables } from "./packed/tables.ts";
import type { Schema } from "./schema.ts";

/**
 * Makes a game's `connect`. `hash` is its schema's, which is worked out where the module is written. `moduleUrl` is
 * where its client was loaded from, which may say where its server is.
 */
export function createConnect(schema: Schema, hash: number, moduleUrl?: string) {
  const tables = packedTables(schema, hash);
  return async (join?: object, given?: ConnectOptions): Promise<Client<AnyShape>> => {
    const options = { ...given };
    const onlyReclaims = (options.reclaim as unknown) === ONLY;
    const hello = writeHello(tables, join);
    const joining: Joining<PackedWire> = {
      name: seatName(hello),
      url: (place) => socketUrl(schema.game, moduleUrl, place),
      openWire(ticket) {
        if (onlyReclaims && !ticket) throw new Error("no seat");
        return new PackedWire(tables, hello, options.reconnect !== false, ticket);
      },
    };
    const prefix = keyPrefix(joining, options);
    const others = (prefix && !onlyReclaims && seatsOfOtherSchemas(prefix, joining.name)) || [];
    for (const other of others) {
      const ticket = other.peek();
      try {
        if (ticket) {
          const gameUrl = joining.url({ url: options.url } as ConnectOptions);
          return await claimWithItsClient(gameUrl, ticket.instanceId, join, options);
        }
      } catch {
        // Whatever stands between the page and its old match, it can still have a new one.
      }
    }
    const { seat } = await takeSeat(joining, options);
    // Not sooner: what made both fail may pass, and the next `connect` should then ask again.
    for (const other of others) if (other.peek()) other.forget();
    return seat.game;
  };
}
