import { byId } from "./dom.ts";

const query = new URLSearchParams(location.search);
const wire = query.get("wire") === "catalog" ? "catalog" : "packed";
const room = query.get("room");
const options = room ? { room } : {};

/** Takes a seat. The server makes both modules, and a page downloads only the one for its wire. */
export async function join(name: string) {
  if (wire === "packed") return (await import("/arena/client.js")).connect({ name }, options);
  return (await import("/arena/catalog-client.js")).connect({ name }, { ...options, stats: true });
}

/** Says which wire this is, and links to the same room on the other. */
export function showWire(): void {
  const other = wire === "packed" ? "catalog" : "packed";
  const link = new URL(location.href);
  link.searchParams.set("wire", other);
  byId("wire-name").textContent = `${wire} wire`;
  Object.assign(byId("other-wire"), { href: link.href, textContent: `try ${other}` });
}
