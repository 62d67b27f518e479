// What the admin port answers under /api/. A failure has a status of 400 or more, and a line of text that gives the cause:
// 401 for a missing or wrong token, 404 for an instance or a seat that is gone, 503 for an instance whose tick hangs.
// Every count only rises, so a rate is the difference of two replies over that of their `nowMs`.

/** GET overview */
export interface Overview {
  nowMs: number;
  /** That of the busiest game thread, from 0 to 1. */
  load: number;
  connections: number;
  isDraining: boolean;
  games: GameSummary[];
  /** Null on a server that is in none. */
  cluster: Cluster | null;
}

export interface Cluster {
  /** While Redis is out of reach, the nodes are those that this one last heard of. */
  isConnected: boolean;
  /** In the order of their URLs. */
  nodes: NodeSummary[];
}

export interface NodeSummary {
  url: string;
  isSelf: boolean;
  state: "up" | "full" | "draining" | "late";
  /** From 0 to 1. */
  load: number;
  players: number;
  instances: number;
  /** `schema` is the hash of the packed schema, in hex. */
  games: { name: string; schema: string }[];
}

export interface GameSummary {
  name: string;
  tickRate: number;
  sendRate: number;
  instances: number;
  players: number;
  ticks: number;
  /** The time of all those ticks together. */
  tickMs: number;
  bytes: number;
  updates: number;
  skippedUpdates: number;
}

/** GET instances?game=&find= gives the fullest 200 whose id, room or pool has the text of `find` in it. */
export interface Instances {
  total: number;
  instances: InstanceSummary[];
}

export interface InstanceSummary {
  id: number;
  room: string | null;
  /** Null for a private instance, and empty in a game with no pools. */
  pool: string | null;
  players: number;
  seats: number;
  spectators: number;
  isLocked: boolean;
}

/**
 * GET instance?game=&id=, with `as=` a seat's key for only what its viewer holds, and `select=` an object's key for its fields.
 * With `bare` it has no objects, and counts none.
 * POST lock, unlock or close with the same `game` and `id`, and kick with `seat=` too.
 */
export interface InstanceDetail {
  nowMs: number;
  summary: InstanceSummary;
  tick: number;
  /** Of its last 128 ticks. */
  medianTickMs: number;
  p99TickMs: number;
  bytes: number;
  skippedUpdates: number;
  seats: Seat[];
  /** The declared ranges of its types' x and y together, or null if none has a range. */
  bounds: { minX: number; minY: number; maxX: number; maxY: number } | null;
  /** How many there are. Only 20,000 are listed, the players among them. */
  objectCount: number;
  /** The first is the instance itself. They are none for a seat whose client has dropped. */
  objects: Marker[];
  /** Null unless the object asked for is there. With `as`, it has only the fields and values that the viewer is sent. */
  selected: { key: number; type: string; fields: Record<string, Value> } | null;
  /** The circle that the viewer looks at, if it is one. */
  view: { x: number; y: number; radius: number } | null;
}

export interface Seat {
  /** Its player object's. */
  key: number;
  /** The first text among its player's fields, such as a name. */
  label: string | null;
  identity: string | null;
  wire: "packed 1" | "packed 2" | "catalog";
  isSpectator: boolean;
  /** False while the seat is held after a drop. The figures below are its present connection's. */
  isConnected: boolean;
  rttMs: number;
  bytes: number;
  skippedUpdates: number;
  heldObjects: number;
}

export interface Marker {
  key: number;
  /** "instance", "player" or an entity's. */
  type: string;
  /** Only a player has one. */
  label: string | null;
  x: number | null;
  y: number | null;
}

/** A map is a list of `key` and `value`, and bytes are hex. */
export type Value = null | boolean | number | string | Value[] | { [field: string]: Value };

/**
 * GET bandwidth?game=&id=, with `restart` to count from now. An instance is measured from the first such request until
 * 5 s after the last. The types' bytes and `overheadBytes` add up to `bytes`. Any but the last may have a fraction.
 */
export interface Bandwidth {
  seconds: number;
  bytes: number;
  /** Updates' headers, the naming of objects, padding and welcomes. */
  overheadBytes: number;
  types: TypeCost[];
}

export interface TypeCost {
  name: string;
  isEvent: boolean;
  bytes: number;
  fields: FieldCost[];
}

export interface FieldCost {
  name: string;
  bytes: number;
  /** Its width when it is sent whole, if that is fixed. */
  bits: number | null;
  /** One for a number or a text, one for each within a record or a list, and none for the likes of a boolean. */
  ranges: RangeUse[];
}

export interface RangeUse {
  /** From the field down, such as "x", "scores" for a list's length and "scores[].points". */
  path: string;
  /** What is measured: the value itself, or a length. An angle wraps, and is never clamped. */
  of: "value" | "angle" | "bytes" | "items";
  declared: { min: number; max: number } | null;
  /** As the game had it, before any clamping. Null if it has had no sample. */
  used: { min: number; max: number } | null;
  /** One for each event, and for each object at each send, of which 2,000 have their turn. */
  samples: number;
  clamped: number;
}
