// Sockets whose other ends are in the Java test.

import type { AnyShape, Client, Closing } from "../../../../../web/src/client/api.ts";
import { createConnect as createCatalogConnect } from "../../../../../web/src/client/catalog/index.ts";
import { createConnect } from "../../../../../web/src/client/index.ts";
import { advanceTo } from "./clock.ts";

/** What the sockets have done since the last reply. */
export const acts: object[] = [];
const sockets: Socket[] = [];

class Socket {
  onopen?: () => void;
  onmessage?: (event: { data: ArrayBuffer }) => void;
  onclose?: (closing: Closing) => void;
  readonly #number = sockets.push(this) - 1;

  constructor(page: number, url: string, subprotocols: string[]) {
    this.#act({ page, url, subprotocols });
  }

  send(message: Uint8Array): void {
    this.#act({ data: Buffer.from(message).toString("base64") });
  }

  close(code: number): void {
    this.#act({ code });
  }

  #act(what: object): void {
    acts.push({ at: Math.ceil(performance.now()), socket: this.#number, ...what });
  }
}

/** With no schema, it speaks the catalog wire. */
export function connect(game: string, number: number, schema: string): Promise<Client<AnyShape>> {
  const packed = schema && JSON.parse(schema);
  const join = packed ? createConnect(packed.schema, packed.hash) : createCatalogConnect(game);
  return join({ number }, { url: "ws://game.test", WebSocket: Socket.bind(null, number) });
}

export async function runUntil(
  time: number,
  arrivals: { at: number; socket: number; data?: string; closing?: Closing }[],
): Promise<void> {
  for (const { at, socket, data, closing } of arrivals) {
    if (at > performance.now()) await advanceTo(at);
    if (closing) sockets[socket].onclose?.(closing);
    else if (data) sockets[socket].onmessage?.({ data: new Uint8Array(Buffer.from(data, "base64")).buffer });
    else sockets[socket].onopen?.();
  }
  await advanceTo(time);
}
