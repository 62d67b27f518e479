import { width } from "../../src/client/packed/bits.ts";
import { type PackedTables, packedTables } from "../../src/client/packed/tables.ts";
import type { Schema } from "../../src/client/schema.ts";
import { type Fields, type Message, PLAYER } from "../../src/client/wire.ts";
import { count, fixed, fromBits, whole } from "./codes.ts";
import { Entries } from "./entries.ts";

/** What an update says, as the vectors spell it. The ack stays as it was unless it is given. */
export interface Said {
  delta?: number;
  ack?: number;
  gone?: number[];
  appear?: { type: string; fields: Fields }[];
  /** An entry is of the shortest kind, unless one is given. */
  changed?: { netId: number; fields: Fields; kind?: number }[];
  k?: number;
}

export const toHex = (bytes: Uint8Array) => Buffer.from(bytes).toString("hex");
export const fromHex = (hex: string) => Uint8Array.from(Buffer.from(hex, "hex"));

/** Writes a server's messages to one viewer. The vectors' test shows that it writes them as the protocol says. */
export class Frames {
  readonly #tables: PackedTables;
  #held: Entries[];
  #ack = 0;

  constructor(schema: Schema, hash = 0) {
    this.#tables = packedTables(schema, hash);
    this.#held = [new Entries(this.#tables.instance.codec)];
  }

  welcome(instanceId: number): Message {
    return fromBits(fixed(this.#tables.hash, 32) + fixed(instanceId, 32) + fixed(2, 8));
  }

  update({ delta = 3, ack = this.#ack, gone = [], appear = [], changed = [], k }: Said): Message {
    let bits = count(delta) + count((ack - this.#ack) & 0xff) + count(gone.length);
    this.#ack = ack;
    for (const netId of gone) bits += fixed(netId, width(this.#held.length));
    this.#held = this.#held.filter((_, netId) => !gone.includes(netId));
    bits += count(appear.length);
    for (const { type, fields } of appear) bits += this.#appearance(type, fields);
    if (changed.length > 0 || k !== undefined) bits += count(k ?? 0);
    let next = 0;
    for (const { netId, fields, kind } of changed) {
      bits += (this.#held[netId] as Entries).write(fields, netId - next, k ?? 0, kind);
      next = netId + 1;
    }
    return fromBits(bits);
  }

  #appearance(type: string, fields: Fields): string {
    const { entities, player, ownPlayer } = this.#tables;
    const index = entities.findIndex(({ name }) => name === type);
    const { codec, event } = entities[index] ?? (this.#held.length === 1 ? ownPlayer : player);
    if (!event) this.#held.push(new Entries(codec, fields));
    return (type === PLAYER ? "0" : `1${fixed(index, width(entities.length))}`) + whole(codec, fields);
  }
}
