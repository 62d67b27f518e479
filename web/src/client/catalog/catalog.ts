// A game as its catalog describes it, checked and ready to read and write with. Names come from the server, so
// whatever is looked up by name is a Map.

import type { Fields } from "../wire.ts";
import type { Codec } from "./codecs.ts";
import type { Section } from "./section.ts";

export const MAJOR_VERSION = 2;
export const MINOR_VERSION = 0;
export const MAX_KIND_BYTES = 32;

export interface Catalog {
  /** What HELLO sends to say that the client holds this catalog. */
  readonly hash: bigint;
  readonly periodUs: number;
  readonly pingHz: number;
  readonly frameBytes: number;
  readonly clientMessageBytes: number;
  readonly enums: ReadonlyMap<string, readonly string[]>;
  /** By index. */
  readonly archetypes: readonly Archetype[];
  /** By index, which has gaps. */
  readonly events: ReadonlyMap<number, EventType>;
  /** By name. */
  readonly commands: ReadonlyMap<string, CommandType>;
  /** By index. */
  readonly grids: readonly Grid[];
  /** In the order of a STATS block: the server's, and then the session's. */
  readonly metrics: readonly Metric[];
  /** The whole catalog, with any keys that this version doesn't know. */
  readonly json: Readonly<Fields>;
}

/** What a catalog lists under an index and a name. */
export interface Entry {
  readonly idx: number;
  readonly name: string;
}

export interface Archetype extends Entry {
  readonly position: Position | undefined;
  /** The fields that are sent only as an entity enters. */
  readonly enter: Section;
  /** A group's place in its list is its bit in a mask. */
  readonly groups: readonly Section[];
  readonly ownerGroups: readonly Section[];
}

export interface Position {
  /** `linear` is extrapolated from a velocity, and `none` is blended from one segment to the next. */
  readonly model: "static" | "linear" | "none";
  readonly axes: number;
  readonly pos: Codec<number[]>;
  readonly vel: Codec<number[]> | undefined;
}

export interface EventType extends Entry {
  readonly section: Section;
}

export interface CommandType extends Entry {
  readonly section: Section;
}

/** Cell number i0 + dims[0] · (i1 + dims[1] · i2) begins at origin + i · cell. */
export interface Grid {
  readonly idx: number;
  readonly origin: readonly number[];
  readonly cell: number;
  readonly dims: readonly number[];
  readonly cellCount: number;
  /** What a cell's counts are of, in their order. */
  readonly archetypes: readonly Archetype[];
}

export interface Metric extends Entry {
  readonly scope: "server" | "session";
  readonly kind: "gauge" | "counter";
  /** The metric has a value for each label, or else just one. */
  readonly labels: readonly string[] | undefined;
  readonly codec: Codec;
}

/** FNV-1a, in 64 bits. */
export function catalogHash(bytes: Uint8Array): bigint {
  let hash = 0xcbf29ce484222325n;
  for (const byte of bytes) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return hash;
}

/** A hash as people are shown it. */
export function hashText(hash: bigint): string {
  return hash.toString(16).padStart(16, "0");
}
