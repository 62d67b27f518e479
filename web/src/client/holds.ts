// On either wire, a map is a list of key and value, and a nullable value is a list of one item or none.

import { unfit } from "./fit.ts";
import type { Fields } from "./wire.ts";

/** What a list's items are to a page. Any word but these two leaves them a list. */
export function showItems(holds: unknown, items: unknown[]): unknown {
  // A catalog has no field for a record with nothing in it.
  if (holds === "map") return new Map((items as Fields[]).map(({ key, value = {} }) => [key, value]));
  return holds === "nullable" ? (items[0] ?? null) : items;
}

/** The items for a page's value. A plain object serves as a map. */
export function fitItems(holds: unknown, given: unknown, maxItems: number, path: string): unknown[] {
  if (holds === "nullable") return given === null || given === undefined ? [] : [given];
  const isMap = holds === "map";
  const items = isMap ? entriesOf(given)?.map(([key, value]) => ({ key, value })) : given;
  if (Array.isArray(items) && items.length <= maxItems) return items;
  throw unfit(path, given, `${isMap ? "a Map" : "an array"} of at most ${maxItems} items`);
}

/** An array or a Set is no map, though `Object.entries` would take it for one. */
function entriesOf(given: unknown): unknown[][] | undefined {
  if (given instanceof Map) return [...given];
  return typeof given === "object" && given && !(Symbol.iterator in given) ? Object.entries(given) : undefined;
}
