import { useSyncExternalStore } from "react";
import { encode } from "./api.ts";

/** Where the reader is. The URL's hash holds all of it. */
export interface Place {
  game: string | null;
  /** An instance's. */
  id: number | null;
  tab: "bandwidth" | null;
  /** The key of the seat to see as. */
  as: number | null;
  /** The key of the object whose fields show. */
  select: number | null;
}

function onHashChange(listener: () => void) {
  addEventListener("hashchange", listener);
  return () => removeEventListener("hashchange", listener);
}

function placeOf(hash: string): Place {
  const query = new URLSearchParams(hash.slice(1));
  const whole = (name: string) => (/^-?\d+$/.test(query.get(name) ?? "") ? Number(query.get(name)) : null);
  return {
    game: query.get("game"),
    id: whole("id"),
    tab: query.get("tab") === "bandwidth" ? "bandwidth" : null,
    as: whole("as"),
    select: whole("select"),
  };
}

export function usePlace(): Place {
  return placeOf(useSyncExternalStore(onHashChange, () => location.hash));
}

export function linkTo(place: Partial<Place>): string {
  return `#${encode(place)}`;
}

/** Changes a part of the place, and adds no step to the browser's history. */
export function adjust(change: Partial<Place>): void {
  location.replace(linkTo({ ...placeOf(location.hash), ...change }));
}
