import { socketUrl } from "./address.ts";
import type { ConnectOptions, Game } from "./api.ts";
import { takeSeat } from "./handshake.ts";
import { PackedWire } from "./packed/packed-wire.ts";
import { packedTables } from "./packed/tables.ts";
import type { Schema } from "./schema.ts";
import type { AnyShape } from "./seat.ts";

export { LinkSimulator } from "./link-simulator.ts";

/** Makes a game's `connect`. `moduleUrl` is where its client was loaded from, which may say where its server is. */
export function createConnect(schema: Schema, moduleUrl?: string) {
  const tables = packedTables(schema);
  return async (join?: object, options: ConnectOptions = {}): Promise<Game<AnyShape>> => {
    const url = socketUrl(schema.game, moduleUrl, options);
    return (await takeSeat(new PackedWire(tables, options.token as string | undefined), url, join, options)).game;
  };
}
