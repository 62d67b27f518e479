import { socketUrl } from "./address.ts";
import type { ConnectOptions, Game } from "./api.ts";
import { toBase64 } from "./fit.ts";
import { type Joining, takeSeat } from "./handshake.ts";
import { PackedWire, writeHello } from "./packed/packed-wire.ts";
import { packedTables } from "./packed/tables.ts";
import type { Schema } from "./schema.ts";
import type { AnyShape } from "./seat.ts";

/**
 * Makes a game's `connect`. `hash` is its schema's, which is worked out where the module is written. `moduleUrl` is
 * where its client was loaded from, which may say where its server is.
 */
export function createConnect(schema: Schema, hash: number, moduleUrl?: string) {
  const tables = packedTables(schema, hash);
  return async (join?: object, options: ConnectOptions = {}): Promise<Game<AnyShape>> => {
    const hello = writeHello(tables, join);
    const joining: Joining<PackedWire> = {
      // Without the revision, so that a page finds the seat that a client of revision 1 has left.
      name: `packed ${toBase64(hello.slice().fill(1, 0, 1))}`,
      url: (place) => socketUrl(schema.game, moduleUrl, place),
      openWire: (ticket) => new PackedWire(tables, hello, options.reconnect !== false, ticket),
    };
    return (await takeSeat(joining, options)).seat.game;
  };
}
