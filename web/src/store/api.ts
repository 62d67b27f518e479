// The types of `store.js`. This file holds types alone, because `tickwire generate` copies it as `store.d.ts`.

import type { Bytes, Unsubscribe } from "../client/api.ts";

/** A value that may not be written to, all the way down. */
export type Frozen<T> = T extends Bytes | ((...args: never[]) => unknown) | (new (...args: never[]) => unknown)
  ? T
  : T extends ReadonlyMap<infer Key, infer Value>
    ? ReadonlyMap<Frozen<Key>, Frozen<Value>>
    : T extends ReadonlySet<infer Item>
      ? ReadonlySet<Frozen<Item>>
      : T extends object
        ? { readonly [Name in keyof T]: Frozen<T[Name]> }
        : T;

/** What `select` needs of a game, on either wire. */
export interface Source<View> {
  /** The newest state. */
  readonly latest: View;
  /** Rises with every message, and so tells when `latest` may have changed. */
  readonly bytesReceived: number;
  /** Listens for each update as it arrives. */
  onUpdate(listener: () => void): Unsubscribe;
}

/** A value that follows a game. It is a Svelte store as it stands, and its functions need no `this`. */
export interface Store<Value> {
  /** The value now: the same object for as long as its content is the same. */
  readonly get: () => Value;
  /** Calls `listener` at once, and after each update that changes the value's content. */
  readonly subscribe: (listener: (value: Value) => void) => Unsubscribe;
}

/** Follows a part of `game.latest`, as a frozen copy in which whatever has not changed keeps its identity. */
export declare function select<View, Value>(game: Source<View>, selector: (view: View) => Value): Store<Frozen<Value>>;
