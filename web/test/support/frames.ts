import { BitWriter, width } from "../../src/client/packed/bits.ts";
import { type PackedTable, type PackedTables, packedTables } from "../../src/client/packed/tables.ts";
import type { Schema } from "../../src/client/schema.ts";
import { type Fields, type Message, PLAYER } from "../../src/client/wire.ts";

/** What an update says, as the vectors spell it. The ack stays as it was unless it is given. */
export interface Said {
  delta?: number;
  ack?: number;
  gone?: number[];
  appear?: { type: string; fields: Fields }[];
  changed?: { netId: number; fields: Fields }[];
}

export const toHex = (bytes: Uint8Array) => Buffer.from(bytes).toString("hex");
export const fromHex = (hex: string) => Uint8Array.from(Buffer.from(hex, "hex"));

/** Packs a text of 0s and 1s, which spaces may divide, and pads it. */
export function fromBits(text: string): Message {
  const bytes = text.replaceAll(" ", "").match(/.{1,8}/g) ?? [];
  return Uint8Array.from(bytes, (byte) => Number.parseInt(byte.padEnd(8, "0"), 2));
}

export function toBits(writer: BitWriter): string {
  return Array.from(writer.finish(), (byte) => byte.toString(2).padStart(8, "0"))
    .join("")
    .slice(0, writer.lengthBits);
}

/** Writes a server's messages to one viewer. The vectors' test shows that it writes them as a server does. */
export class Frames {
  readonly #tables: PackedTables;
  #held: PackedTable[];
  #ack = 0;

  constructor(schema: Schema, hash = 0) {
    this.#tables = packedTables(schema, hash);
    this.#held = [this.#tables.instance];
  }

  welcome(instanceId: number): Message {
    const writer = new BitWriter();
    writer.bits(this.#tables.hash, 32);
    writer.bits(instanceId, 32);
    return writer.finish();
  }

  update({ delta = 3, ack = this.#ack, gone = [], appear = [], changed = [] }: Said): Message {
    const writer = new BitWriter();
    this.#ack = ack;
    writer.bits(delta, 8);
    writer.bits(ack, 8);
    writer.short(gone.length);
    for (const netId of gone) writer.bits(netId, width(this.#held.length));
    this.#held = this.#held.filter((_, netId) => !gone.includes(netId));
    writer.short(appear.length);
    for (const { type, fields } of appear) this.#writeKind(writer, type).codec.write(writer, fields);
    for (const { netId, fields } of changed) {
      const declared = (this.#held[netId] as PackedTable).codec.fields;
      writer.bits(netId, width(this.#held.length));
      for (const { name } of declared) writer.bits(Number(name in fields), 1);
      for (const { name, codec } of declared) if (name in fields) codec.write(writer, fields[name]);
    }
    return writer.finish();
  }

  #writeKind(writer: BitWriter, type: string): PackedTable {
    const { entities, player, ownPlayer } = this.#tables;
    const index = entities.findIndex(({ name }) => name === type);
    writer.bits(type === PLAYER ? 0 : 1, 1);
    if (type !== PLAYER) writer.bits(index, width(entities.length));
    const table = entities[index] ?? (this.#held.length === 1 ? ownPlayer : player);
    this.#held.push(table);
    return table;
  }
}
