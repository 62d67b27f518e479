// During a deploy, a reloaded page may get a client of one schema while its seat is on a node of another. The two
// clients may be of different releases, so the keys of kept seats and the option below must stay as they are.

import type { ConnectOptions } from "../api.ts";
import { toBase64 } from "../fit.ts";
import { KeptSeat } from "../kept-seat.ts";
import { withStorage } from "../page.ts";

/** As the option `reclaim`, it has a client reject where it would take a new seat, or look for a third client. */
export const ONLY = "only";

const IMPORT_MS = 10_000;
/** This much of a seat's name tells its schema: the wire's name, and six digits that hold 28 bits of the hash. */
const SCHEMA_CHARS = 13;

interface ClientModule<Client> {
  connect(join: unknown, options: object): Promise<Client>;
}

/** It leaves out the revision, so that a page finds the seat that a client of revision 1 has left. */
export function seatName(hello: Uint8Array): string {
  return `packed ${toBase64(hello.slice().fill(1, 0, 1))}`;
}

/**
 * Finds those that are kept for the place which `prefix` names. Only a seat's own client can read its join fields, so
 * any of them may be the one that the page asks for.
 */
export function seatsOfOtherSchemas(prefix: string, name: string): KeptSeat[] | undefined {
  return withStorage(() =>
    Object.keys(sessionStorage)
      .filter((key) => key.startsWith(`${prefix}packed `) && !key.startsWith(prefix + name.slice(0, SCHEMA_CHARS)))
      .map((key) => new KeptSeat(key)),
  );
}

/**
 * Has the client of the node that runs an instance take back this tab's seat. It rejects if no node does, since the
 * module is then empty. `gameUrl` is that of the socket, with no query.
 */
export async function claimWithItsClient<Client>(
  gameUrl: string,
  instanceId: number,
  join: unknown,
  options: ConnectOptions,
): Promise<Client> {
  const url = `${gameUrl.replace("ws", "http")}/client.js?instance=${instanceId}`;
  const client: ClientModule<Client> = await Promise.race([
    import(/* webpackIgnore: true */ /* @vite-ignore */ url),
    // A node that hangs would hold the import for minutes.
    new Promise((_, reject) => setTimeout(reject, IMPORT_MS)),
  ]);
  // The seat is kept under the URL that the page knows, and not that of the node which gave this client.
  return client.connect(join, { ...options, url: `${gameUrl}/..`, reclaim: ONLY });
}
