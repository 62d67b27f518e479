import { LinkSimulator } from "/arena/link-simulator.js";
import { byId } from "./dom.ts";

const query = new URLSearchParams(location.search);
const wire = query.get("wire") === "catalog" ? "catalog" : "packed";
const room = query.get("room");
/** It adds nothing until the panel says so. A real game leaves it out. */
const link = new LinkSimulator();

/**
 * Takes a seat, or after a reload the one that this tab had. The server makes both modules, and a page downloads only
 * the one for its wire.
 */
export async function join(name: string) {
  const client = await (wire === "packed" ? import("/arena/client.js") : import("/arena/catalog-client.js"));
  const options = { WebSocket: link.WebSocket, ...(room && { room }), ...(wire === "catalog" && { stats: true }) };
  return { game: await client.connect({ name }, options), link };
}

/** Says which wire this is, and links to the same room on the other. */
export function showWire(): void {
  const other = wire === "packed" ? "catalog" : "packed";
  const address = new URL(location.href);
  address.searchParams.set("wire", other);
  byId("wire-name").textContent = `${wire} wire`;
  Object.assign(byId("other-wire"), { href: address.href, textContent: `try ${other}` });
}
