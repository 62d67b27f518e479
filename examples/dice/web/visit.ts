import { useEffect, useState } from "react";
import type { Join } from "#generated/client.js";
import type { ConnectOptions } from "#generated/tickwire.js";
import { wire } from "./game.ts";

/** Which table to go to, and whether only to watch. With none of these, the server picks a public one. */
export type Destination = Pick<ConnectOptions, "room" | "instance" | "createRoom" | "spectate">;

/** All that `connect` is given. */
export interface Visit {
  readonly join: Join;
  readonly options: Destination;
}

/**
 * The visit lives in the tab's history. So a reloaded page connects just as before, which gets it its seat back, and
 * the browser's Back button leaves the table.
 */
export function useVisit() {
  const [visit, setVisit] = useState<Visit | null>(history.state);

  useEffect(() => {
    const follow = () => setVisit(history.state);
    addEventListener("popstate", follow);
    return () => removeEventListener("popstate", follow);
  }, []);

  function go(next: Visit | null): void {
    // From a table, the entry is replaced, so that Back doesn't sit down there again.
    history[visit ? "replaceState" : "pushState"](next, "", addressOf(next?.options ?? {}));
    setVisit(next);
  }

  return [visit, go] as const;
}

/** The link that invites someone to a table. */
export function addressOf({ room, instance }: Destination): string {
  const address = new URL(location.pathname, location.href);
  if (room) address.searchParams.set("code", room.trim());
  else if (instance) address.searchParams.set("table", `${instance}`);
  if (wire === "catalog") address.searchParams.set("wire", wire);
  return address.href;
}

/** The table that this page's address invites to, if any. */
export function invitation(): Destination | undefined {
  const query = new URLSearchParams(location.search);
  const room = query.get("code")?.trim();
  const table = query.get("table") ?? "";
  if (room) return { room };
  return /^[1-9]\d{0,9}$/.test(table) ? { instance: Number(table) } : undefined;
}
