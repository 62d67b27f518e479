// Every type that a game's page sees. This file holds types alone and imports nothing, because `tickwire generate`
// copies it beside each client as `tickwire.d.ts`.

/** The value of a `byte[]` field. */
export type Bytes = Uint8Array;

/** The value of a `Map` field. The server's are in the order of their keys. */
export type MapOf<Key, Value> = ReadonlyMap<Key, Value>;

/** What may be sent for a `Map` whose keys are text or an enum. */
export type MapOrObject<Key extends string, Value> =
  MapOf<Key, Value> | (string extends Key ? { readonly [name: string]: Value } : { readonly [Name in Key]?: Value });

/** The types of one game. `tickwire generate` writes them from its schema. */
export interface Shape {
  /** The fields that `connect` takes. */
  join: object;
  /** The instance's fields. */
  instance: object;
  /** The fields of a player that every viewer is sent. */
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

/** The shape of a game whose types have not been generated: any name is allowed, and every value is `unknown`. */
export interface AnyShape extends Shape {
  join: Record<string, unknown>;
  instance: Record<string, unknown>;
  player: Record<string, unknown>;
  owner: Record<string, unknown>;
  entities: Record<string, Record<string, unknown>>;
  events: Record<string, Record<string, unknown>>;
  commands: Record<string, Record<string, unknown> | undefined>;
}

/** What one player sees. The client reuses the view, its arrays and its objects: copy what you want to keep. */
export interface GameView<S extends Shape> {
  /** The time shown, in ticks since this player was seated. Tick fields are on the same clock. */
  readonly tick: number;
  /** The instance's fields. */
  readonly instance: S["instance"];
  /** This client's player, with its owner-only fields. */
  readonly me: S["player"] & S["owner"];
  /** Every player in view, `me` first. A spectator's `me` is not among them. */
  readonly players: readonly S["player"][];
  /** The entities in view, by type. */
  readonly entities: { readonly [Type in keyof S["entities"]]: readonly S["entities"][Type][] };
}

/** A value that may be written to, all the way down. */
type Writable<T> = T extends Bytes
  ? T
  : T extends MapOf<infer Key, infer Value>
    ? Map<Key, Writable<Value>>
    : { -readonly [Name in keyof T]: Writable<T[Name]> };

/** Params as the server will read them: each map is a `Map`, and a nullable value that was left out is null. */
type Fitted<T> = FittedPart<
  [Extract<T, MapOf<unknown, unknown>>] extends [never] ? T : Extract<T, MapOf<unknown, unknown> | null>
>;

type FittedPart<T> = T extends Bytes
  ? T
  : T extends MapOf<infer Key, infer Value>
    ? MapOf<Key, Fitted<Value>>
    : { [Name in keyof T]-?: Fitted<T[Name]> };

/** What a guess sees: the newest state, with the guesses of earlier commands applied. Don't keep any of it. */
export interface GuessView<S extends Shape> {
  /** The tick on which the server is expected to run the command. */
  readonly tick: number;
  /** The instance's fields. */
  readonly instance: Writable<S["instance"]>;
  /** This client's player. */
  readonly me: Writable<S["player"] & S["owner"]>;
  /** Every player in view. */
  readonly players: readonly Writable<S["player"]>[];
  /** The entities in view by type, with those that guesses have spawned. */
  readonly entities: { readonly [Type in keyof S["entities"]]: readonly Writable<S["entities"][Type]>[] };
  /**
   * Shows an object that the command is expected to create, until the real one takes its place. A field that is left
   * out is undefined until then. Give its owner's id if it has one, so that it can't be taken for another player's.
   */
  spawn<Type extends keyof S["entities"]>(
    type: Type,
    fields: Partial<S["entities"][Type]>,
  ): Writable<S["entities"][Type]>;
}

/** The objects that come into view and leave it, by type. */
type Objects<S extends Shape> = S["entities"] & { player: S["player"] };

/** Any one event, with the name of its type. */
export type AnyEvent<S extends Shape> = {
  [Type in keyof S["events"]]: { readonly type: Type; readonly fields: S["events"][Type] };
}[keyof S["events"]];

/**
 * How a command ended. A later release may add ways to fail.
 * - `applied`: the server ran it.
 * - `refused`: it was turned down by the server, or by the client because too many were waiting.
 * - `lost`: the game ended before any answer. The server may or may not have run it.
 */
export type Outcome =
  | { readonly ok: true; readonly status: "applied" }
  | { readonly ok: false; readonly status: "refused" | "lost"; readonly reason: string };

/** One function for each command. Its promise never rejects; a param that the schema can't carry throws at once. */
export type Commands<S extends Shape> = {
  readonly [Name in keyof S["commands"]]: S["commands"][Name] extends undefined
    ? () => Promise<Outcome>
    : (params: S["commands"][Name]) => Promise<Outcome>;
};

/** Why a connection ended. */
export interface Closing {
  /** A WebSocket close code, the server's or the client's own. */
  readonly code: number;
  /** The cause in words. It may be empty. */
  readonly reason: string;
}

/**
 * The state of a game's connection. All but the first two are final, and a later release may add more.
 * - `outOfDate`: the server's game has changed, so the page must be loaded again.
 * - `seatLost`: the seat was no longer held when the client got back.
 * - `replaced`: another client has taken the seat over.
 * - `failed`: the server sent something that this client can't decode.
 * - `closed`: any other end, which `game.closed` explains.
 */
export type Status = "connected" | "reconnecting" | "outOfDate" | "seatLost" | "replaced" | "failed" | "closed";

/** What `connect` rejects with when the server turns it away or can't be reached. */
export interface JoinError extends Error, Closing {}

/** Removes the listener whose registration returned it. */
export type Unsubscribe = () => void;

/** A seat in one instance of a game. */
export interface Client<S extends Shape> {
  /** The instance's id, which another client may pass to `connect` as the option `instance`. */
  readonly instanceId: number;
  /** The game's ticks a second. */
  readonly tickRate: number;
  /** The game's commands, by name. They arrive once each and in order, even across a drop. */
  readonly send: Commands<S>;
  /** The newest state that the server has sent, with nothing blended or delayed. */
  readonly latest: GameView<S>;
  /** Payload bytes received so far. */
  readonly bytesReceived: number;
  /** The round trip to the server in milliseconds, and undefined until it is known. */
  readonly rttMs: number | undefined;
  /** The state of the connection now. */
  readonly status: Status;
  /** True if `connect` got back the seat that this tab had before a reload. */
  readonly reclaimed: boolean;
  /** True if `connect` was given `spectate`. */
  readonly spectating: boolean;
  /** Resolves once the status is final. A drop that the client recovers from does not resolve it. */
  readonly closed: Promise<Closing>;

  /** Set it to false, and `sample()` shows each update as it arrives. */
  interpolation: boolean;
  /** Set it to false, and `sample()` shows no guess. Commands are still sent. */
  prediction: boolean;

  /** The state to draw now: a little behind the newest, blended between updates, and with the guesses on top. */
  sample(): GameView<S>;
  /**
   * Says what a command is expected to do, which `sample()` shows from the moment it is sent until the server answers.
   * The guess runs again after each update, so it must do nothing but write to its view. It replaces any earlier one.
   */
  guess<Name extends keyof S["commands"]>(
    name: Name,
    guess: (view: GuessView<S>, params: Fitted<S["commands"][Name]>) => void,
  ): Unsubscribe;
  /**
   * Has `sample()` send a `perTick` command once for each tick, and predict `me` by that command's guess. `input` is
   * read in every frame, and gives the params (`{}` if there are none), or undefined to send nothing.
   */
  drive<Name extends keyof S["commands"]>(
    name: Name,
    input: () => (S["commands"][Name] extends undefined ? object : S["commands"][Name]) | undefined,
  ): Unsubscribe;
  /** Listens for an event, which fires when `sample()` reaches its tick, whether or not anything is drawing. */
  on<Type extends keyof S["events"]>(type: Type, listener: (event: S["events"][Type]) => void): Unsubscribe;
  /** Listens for objects that enter `sample()`'s view. It is first called with those that are already there. */
  onAppear<Type extends keyof Objects<S>>(type: Type, listener: (object: Objects<S>[Type]) => void): Unsubscribe;
  /** Listens for objects that leave `sample()`'s view, or are destroyed. */
  onGone<Type extends keyof Objects<S>>(type: Type, listener: (object: Objects<S>[Type]) => void): Unsubscribe;
  /** Listens for each update as it arrives. */
  onUpdate(listener: (latest: GameView<S>) => void): Unsubscribe;
  /** Listens for events of every type as they arrive: each straight after the update that brings it. */
  onEvent(listener: (event: AnyEvent<S>) => void): Unsubscribe;
  /** Like `onUpdate`, but also calls the listener at once. So a game is a Svelte store of `latest`. */
  subscribe(listener: (latest: GameView<S>) => void): Unsubscribe;
  /** Listens for each change of `status`. */
  onStatus(listener: (status: Status) => void): Unsubscribe;
  /** Gives up the seat. */
  close(): void;
}

/** What `connect` takes after the join fields. Give at most one of `room`, `instance` and `createRoom`. */
export interface ConnectOptions {
  /**
   * The server's base URL, such as `https://play.example.com`. By default it is the server that served this module
   * under `/<game>/`, or else the page's own origin.
   */
  url?: string;
  /** The private room to join, by its name or its invite code. Case and surrounding spaces don't matter. */
  room?: string | null | undefined;
  /** The id of the public instance to join. */
  instance?: number | undefined;
  /** Asks for a new private room with an invite code, in a game that has invites. This client is its host. */
  createRoom?: boolean | undefined;
  /** Watches without taking a seat, in a game that admits spectators. */
  spectate?: boolean | undefined;
  /** What the game's admission is given, to tell who is joining. A function is asked on each attempt. */
  token?: string | (() => string | Promise<string>);
  /** Whether to try again when the link is lost. The default is true. */
  reconnect?: boolean;
  /** How long the server may stay silent before the link counts as lost. The default is 5,000 ms. */
  silenceMs?: number;
  /**
   * Whether a reloaded page takes back the seat that it had. The default is true. During a cluster's deploy that seat may
   * be of the last release's schema, and the game then has that schema's fields, events and commands.
   */
  reclaim?: boolean;
  /** Fixes how far `sample()` stays behind the server. By default that follows the jitter of the link. */
  delayMs?: number;
  /** The WebSocket class to use where there is no global one: on Node 20, pass the one from the `ws` package. */
  WebSocket?: SocketClass;
}

/** One item of the array that `GET /<game>/instances` gives. */
export interface Listing<Metadata = unknown> {
  /** Pass it to `connect` as the option `instance`. */
  readonly id: number;
  /** How many are playing. */
  readonly players: number;
  /** The most players that it takes. */
  readonly seats: number;
  /** How many are watching, in a game that admits spectators. */
  readonly spectators?: number;
  /** The key of its pool, in a game that has pools. */
  readonly pool?: string;
  /** What the instance last gave to `seats().setMetadata`. */
  readonly metadata?: Metadata;
}

/** A WebSocket class: a browser's, the `ws` package's or a link simulator's. */
export type SocketClass = new (url: string, subprotocols: string[]) => unknown;

/** Takes a seat, and resolves once the first update has arrived. */
export type Connect<S extends Shape, Options = ConnectOptions, Seat = Client<S>> = keyof S["join"] extends never
  ? (join?: Record<string, never>, options?: Options) => Promise<Seat>
  : (join: S["join"], options?: Options) => Promise<Seat>;

/** How bad a simulated link is. */
export interface LinkSettings {
  /** Added to the round trip, half each way. */
  readonly rttMs: number;
  /** Each message is up to this much earlier or later, but never passes another. */
  readonly jitterMs: number;
  /** How often the link stalls by chance, for `stallMs` each time. */
  readonly stallsPerMinute: number;
  /** How long a stall that comes by chance lasts. */
  readonly stallMs: number;
  /** How often the link drops by chance. */
  readonly dropsPerMinute: number;
}

/** `stallMs` is 1,000 unless given, and the other settings are 0. */
export interface LinkOptions extends Partial<LinkSettings> {
  /** The class to wrap. The default is the global one. */
  readonly WebSocket?: SocketClass;
}

/** A bad link for development. */
export interface LinkSimulator {
  /** Pass this to `connect` as the option `WebSocket`. */
  readonly WebSocket: SocketClass;
  /** The settings now in force. */
  readonly settings: LinkSettings;
  /** Changes some of the settings, for the messages from now on. */
  set(settings: Partial<LinkSettings>): void;
  /** Holds up all messages for a while, and then delivers them. */
  stall(ms: number): void;
  /**
   * Cuts the link, and loses what is on its way. The seat is held. If `silent`, neither end is told. For `downMs`, new
   * connections fail.
   */
  drop(options?: { readonly silent?: boolean; readonly downMs?: number }): void;
}

// The rest is the catalog wire's alone.

/** What `connect` takes after the join fields, on the catalog wire. */
export interface CatalogOptions extends ConnectOptions {
  /** One of the game's kinds of session, if it declares any. */
  kind?: string;
  /** Asks for the server's metrics, which fill `game.stats`. */
  stats?: boolean;
  /** Asks for the shape of this client's view, which fills `game.debug` if the game's admission allows it. */
  debug?: boolean;
}

/** A seat on the catalog wire. Like `latest`, its properties are those of the newest update. */
export interface CatalogClient<S extends Shape> extends Client<S> {
  /** False while the server is still filling a large view, nearest first. */
  readonly viewComplete: boolean;
  /** True while the server can't keep up its tick rate. `sample()` slows down with it. */
  readonly overloaded: boolean;
  /** How many of the server's records have contradicted what the client held. A correct server causes none. */
  readonly anomalies: number;
  /** The game's grids, by name. */
  readonly grids: { readonly [name: string]: Grid | undefined };
  /** Each metric's last value by its name, or its values by label. Empty without the option `stats`. */
  readonly stats: { readonly [name: string]: number | { readonly [label: string]: number } | undefined };
  /** The shape of this client's view. Empty without the option `debug`. */
  readonly debug: Debug;

  /**
   * Asks to see the area within 3 to 16 points, and throws unless the game's view allows it. Call it as often as you
   * like: the newest region is sent, as often as the server takes one, and settles the calls that it replaced.
   */
  setRegion(points: readonly Point[]): Promise<Outcome>;
  /** Listens for the game's own bytes of one type, which are timed like events. */
  onBytes(type: number, listener: (bytes: Bytes) => void): Unsubscribe;
}

/** A place in the world. In a flat one, `z` is left out or 0. */
export interface Point {
  readonly x: number;
  readonly y: number;
  readonly z?: number;
}

/** How many objects are in each cell of the world, in view or not. */
export interface Grid {
  /** The lowest corner of the first cell. */
  readonly origin: Point;
  /** The length of a cell's side. */
  readonly cellSize: number;
  /** The number of cells along x. */
  readonly columns: number;
  /** The number of cells along y. */
  readonly rows: number;
  /** The types that are counted. Players have the type `"player"`. */
  readonly types: readonly string[];
  /** Lists the cells that hold anything, each with its lowest corner and its counts by type. */
  cells(): (Point & { readonly counts: { readonly [type: string]: number } })[];
}

/** How the server picks what to send. A later release may add shapes. */
export interface Debug {
  /** The squares by which it delivers a view. */
  readonly cells?: Pick<Grid, "origin" | "cellSize" | "columns" | "rows">;
  /** What this client is sent. `delivered` has the column, row and layer of each cell whose objects it has. */
  readonly view?:
    | { readonly shape: "world" }
    | {
        readonly shape: "sphere";
        readonly centre: Point;
        /** An object enters the view within this distance. */
        readonly radius: number;
        /** How much further an object that is in view may go before it leaves. */
        readonly slack: number;
        readonly delivered: readonly Point[];
      }
    | {
        readonly shape: "region";
        /** The corners of the area that `setRegion` asked for. */
        readonly vertices: readonly Point[];
        /** How many objects the client holds. */
        readonly held: number;
        readonly delivered: readonly Point[];
      };
}

// biome-ignore lint/complexity/noUselessEmptyExport: without it, a `.d.ts` exports its helper types too.
export {};
