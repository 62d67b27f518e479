// Every type that a game's page sees. This file holds types alone and imports nothing, because `tickwire generate`
// copies it beside each client as `tickwire.d.ts`.

/** The value of a `byte[]` field. */
export type Bytes = Uint8Array;

/** The types of one game. `tickwire generate` writes them from its schema. */
export interface Shape {
  join: object;
  instance: object;
  player: object;
  /** The fields that only a player's owner is sent. */
  owner: object;
  /** Entity types by name. */
  entities: object;
  /** Event types by name. */
  events: object;
  /** Each command's params by its name; `undefined` for a command that has none. */
  commands: object;
}

/** What one player sees. The client reuses the view, its arrays and its objects: copy what you want to keep. */
export interface View<S extends Shape> {
  /** The time shown, in ticks since this player was seated. Tick fields are on the same clock. */
  readonly tick: number;
  readonly instance: S["instance"];
  readonly me: S["player"] & S["owner"];
  /** Every player in view, `me` first. */
  readonly players: readonly S["player"][];
  readonly entities: { readonly [Type in keyof S["entities"]]: readonly S["entities"][Type][] };
}

/** The objects that come into view and leave it, by type. */
export type Objects<S extends Shape> = S["entities"] & { player: S["player"] };

/** How a command ended. After a close, `ok` is false even though the server may have applied the command. */
export type Outcome = { readonly ok: true } | { readonly ok: false; readonly reason: string };

/** One function for each command. Its promise never rejects; a param that the schema can't carry throws at once. */
export type Commands<S extends Shape> = {
  readonly [Name in keyof S["commands"]]: S["commands"][Name] extends undefined
    ? () => Promise<Outcome>
    : (params: S["commands"][Name]) => Promise<Outcome>;
};

/** Why a connection ended. */
export interface Closing {
  readonly code: number;
  readonly reason: string;
}

/** What `connect` rejects with when the server turns it away or can't be reached. */
export interface ConnectError extends Error, Closing {}

/** Removes the listener whose registration returned it. */
export type Unsubscribe = () => void;

/** A seat in one instance of a game. */
export interface Game<S extends Shape> {
  readonly instanceId: number;
  readonly tickRate: number;
  readonly send: Commands<S>;
  /** The newest state that the server has sent, with nothing blended or delayed. */
  readonly latest: View<S>;
  /** Payload bytes received so far. */
  readonly bytesReceived: number;
  /** Resolves when the connection ends, for any reason. */
  readonly closed: Promise<Closing>;

  /** The state to draw now: `delayMs` behind the newest, with positions and angles blended between updates. */
  sample(): View<S>;
  /** Listens for an event, which fires when `sample()` reaches its tick, whether or not anything is drawing. */
  on<Type extends keyof S["events"]>(type: Type, listener: (event: S["events"][Type]) => void): Unsubscribe;
  /** Listens for objects that enter `sample()`'s view. It is first called with those that are already there. */
  onAppear<Type extends keyof Objects<S>>(type: Type, listener: (object: Objects<S>[Type]) => void): Unsubscribe;
  /** Listens for objects that leave `sample()`'s view, or are destroyed. */
  onGone<Type extends keyof Objects<S>>(type: Type, listener: (object: Objects<S>[Type]) => void): Unsubscribe;
  /** Listens for each update as it arrives. */
  onUpdate(listener: (latest: View<S>) => void): Unsubscribe;
  /** Gives up the seat. */
  close(): void;
}

export interface ConnectOptions {
  /**
   * The server's base URL, such as `https://play.example.com`. By default it is the server that served this module
   * at `/<game>/client.js`, or else the page's own origin.
   */
  url?: string;
  /** The private room to join. */
  room?: string;
  /** The id of the public instance to join. */
  instance?: number;
  /** How far `sample()` stays behind the newest update. The default is two send intervals, and at most 250 ms. */
  delayMs?: number;
  /** The WebSocket class to use where there is no global one: on Node 20, pass the one from the `ws` package. */
  WebSocket?: new (
    url: string,
  ) => unknown;
}

/** Takes a seat, and resolves once the first update has arrived. */
export type Connect<S extends Shape> = keyof S["join"] extends never
  ? (join?: Record<string, never>, options?: ConnectOptions) => Promise<Game<S>>
  : (join: S["join"], options?: ConnectOptions) => Promise<Game<S>>;
