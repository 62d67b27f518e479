// The client writes to its objects in place, so a user interface can't tell by their identity what has changed.
// A snapshot is a copy for which it can: a part is a new object exactly when its content is new.

import type { Frozen } from "./api.ts";

type Plain = Record<string, unknown>;

/** What each item of a copied array stands for, so that it is found again when it has moved. */
const origins = new WeakMap<object, unknown>();

/**
 * Copies and freezes `value`, reusing every part of the snapshot `before` that has the same content. Arrays, plain
 * objects, maps, sets and byte arrays have content. Anything else is kept as it is, and equals only itself.
 */
export function snapshot<Value>(value: Value, before?: unknown): Frozen<Value> {
  return (sameContent(value, before) ? before : copy(value, before)) as Frozen<Value>;
}

/** The order of a map or set is part of its content, since a page lists it in that order. */
export function sameContent(a: unknown, b: unknown): boolean {
  if (Object.is(a, b)) return true;
  if (Array.isArray(a)) return Array.isArray(b) && a.length === b.length && a.every((x, i) => sameContent(x, b[i]));
  if (a instanceof Uint8Array) return b instanceof Uint8Array && a.length === b.length && a.every((x, i) => x === b[i]);
  if (a instanceof Map) return b instanceof Map && sameContent([...a], [...b]);
  if (a instanceof Set) return b instanceof Set && sameContent([...a], [...b]);
  if (!isPlain(a) || !isPlain(b)) return false;
  const names = Object.keys(a);
  return (
    names.length === Object.keys(b).length &&
    names.every((name) => Object.hasOwn(b, name) && sameContent(a[name], b[name]))
  );
}

function copy(value: unknown, before: unknown): unknown {
  if (Array.isArray(value)) return Object.freeze(copyItems(value, Array.isArray(before) ? before : []));
  if (value instanceof Uint8Array) return new Uint8Array(value);
  if (value instanceof Set) return new Set(copyItems([...value], before instanceof Set ? [...before] : []));
  if (value instanceof Map) {
    const old = before instanceof Map ? before : new Map<unknown, unknown>();
    const keys = copyItems([...value.keys()], [...old.keys()]);
    return new Map(Array.from(value.values(), (item, i) => [keys[i], snapshot(item, old.get(keys[i]))]));
  }
  if (!isPlain(value)) return value;
  const old = isPlain(before) ? before : {};
  const fields = Object.entries(value).map(([name, field]) => [name, snapshot(field, old[name])]);
  return Object.freeze(Object.fromEntries(fields));
}

/** An item is matched by its `id`, or by being the same object of the client's, or else by its place. */
function copyItems(items: readonly unknown[], before: readonly unknown[]): unknown[] {
  const byOrigin = new Map(before.filter(isPlain).map((item) => [origins.get(item), item]));
  return items.map((item, i) => {
    if (!isPlain(item)) return snapshot(item, before[i]);
    const origin = item.id ?? item;
    const copied = snapshot(item, byOrigin.get(origin) ?? before[i]);
    origins.set(copied, origin);
    return copied;
  });
}

function isPlain(value: unknown): value is Plain {
  if (typeof value !== "object" || value === null) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null;
}
