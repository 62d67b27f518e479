// The types of `react.js`. This file holds types alone, because `tickwire generate` copies it as `react.d.ts`.

import type { ReactNode } from "react";
import type { Closing, ConnectOptions, Status, Unsubscribe } from "../client/api.ts";
import type { Frozen, Source } from "../store/api.ts";

/** What the bindings need of a game, on either wire. */
export interface Playable extends Source<{ readonly tick: number }> {
  /** The game's ticks a second. */
  readonly tickRate: number;
  /** The state of the connection now. */
  readonly status: Status;
  /** Resolves once the status is final. */
  readonly closed: Promise<Closing>;
  /** Listens for events of every type as they arrive. */
  onEvent(listener: (event: { readonly type: PropertyKey; readonly fields: unknown }) => void): Unsubscribe;
  /** Listens for each change of `status`. */
  onStatus(listener: () => void): Unsubscribe;
  /** Gives up the seat. */
  close(): void;
}

/** A game's events, by the names of their types. */
type EventsOf<Client extends Playable> = {
  [Event in Parameters<Parameters<Client["onEvent"]>[0]>[0] as Event["type"]]: Event["fields"];
};

/** The state of a provider's connection. */
export interface Connection {
  /** `connecting` until there is a seat, and `refused` if there is none to be had. After that it is the game's. */
  readonly status: "connecting" | "refused" | Status;
  /** Why the status is `refused` or final. An error thrown on this side has the code 1006, and its message. */
  readonly closing?: Closing;
  /** Connects anew if there is a `closing`, and does nothing otherwise. */
  readonly retry: () => void;
}

/** The props of a `GameProvider`. `join` is as for `connect`, and may be left out if the game has no join fields. */
export type ProviderProps<Join, Options> = (Record<never, never> extends Join
  ? { readonly join?: Join }
  : { readonly join: Join }) & {
  /** As for `connect`. A change of `join` or of any option but `token` gives the seat up and connects anew. */
  readonly options?: { readonly [Name in keyof Options]?: Options[Name] | undefined } | undefined;
  /** Shown while the status is `connecting` or `refused`. It may call `useConnection`. */
  readonly fallback?: ReactNode;
  /** Shown once there is a seat, and still after the game has ended. */
  readonly children?: ReactNode;
};

/** One game's provider and hooks. */
export interface Bindings<Join, Options, Client extends Playable> {
  /** Holds a seat for as long as it is mounted. */
  readonly GameProvider: (props: ProviderProps<Join, Options>) => ReactNode;
  /** The connection's state. It renders again when that changes. */
  readonly useConnection: () => Connection;
  /** The game, to send commands with. It never causes a render. */
  readonly useGame: () => Client;
  /** A frozen copy of what `selector` picks from `game.latest`. It renders again only when the content differs. */
  readonly useView: <Value>(selector: (view: Client["latest"]) => Value) => Frozen<Value>;
  /** The whole seconds, rounded up, until a tick such as a `TICK` field's. It counts down to 0, with or without updates. */
  readonly useSecondsUntil: (tick: number) => number;
  /** Calls `listener` with each event of a type, once React has rendered the update that brought it. */
  readonly useEvent: <Type extends keyof EventsOf<Client>>(
    type: Type,
    listener: (event: EventsOf<Client>[Type]) => void,
  ) => void;
}

/** Makes the provider and hooks for a generated client's `connect`. Call it once, outside any component. */
export declare function bindReact<Join, Options extends ConnectOptions, Client extends Playable>(
  connect: (join: Join, options?: Options) => Promise<Client>,
): Bindings<Join, Options, Client>;

// biome-ignore lint/complexity/noUselessEmptyExport: without it, a `.d.ts` exports its helper types too.
export {};
