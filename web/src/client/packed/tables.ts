import { isLibraryEvent } from "../library.ts";
import type { Outline, Schema, Table } from "../schema.ts";
import { PLAYER } from "../wire.ts";
import { type FieldsCodec, fieldsCodec } from "./values.ts";

export const VERSION = 1;

export interface PackedTable {
  readonly name: string;
  readonly event: boolean;
  readonly codec: FieldsCodec;
  /** The name of the library's field that changes at each teleport. */
  readonly epoch: string | undefined;
}

/** A schema's codecs and hash, which all connections to its game share. */
export interface PackedTables {
  readonly outline: Outline;
  readonly join: FieldsCodec;
  readonly instance: PackedTable;
  readonly player: PackedTable;
  /** The public fields and then the owner's. */
  readonly ownPlayer: PackedTable;
  readonly entities: readonly PackedTable[];
  readonly commands: readonly PackedTable[];
  readonly hashText: string;
  readonly hash: number;
}

export function packedTables(schema: Schema): PackedTables {
  const join = fieldsCodec(schema.join, "join");
  const instance = pack({ name: "instance", fields: schema.instance });
  const player = pack({ name: PLAYER, fields: schema.player });
  const ownPlayer = pack({ name: PLAYER, fields: [...schema.player, ...schema.owner] });
  const entities = schema.entities.map(pack);
  const commands = schema.commands.map(pack);
  const lines = [
    `packed ${VERSION} ${schema.tickRate} ${schema.sendRate}`,
    `join ${join.hashText}`,
    `instance ${instance.codec.hashText}`,
    `player ${player.codec.hashText}`,
    `owner ${fieldsCodec(schema.owner, PLAYER).hashText}`,
    ...entities.map(({ name, event, codec }) => `${event ? "event" : "entity"} ${name} ${codec.hashText}`),
    ...commands.map(({ name, codec }) => `command ${name} ${codec.hashText}`),
  ];
  const hashText = `${lines.join("\n")}\n`;
  return {
    outline: { ...schema, entities: schema.entities.filter(({ name, event }) => !(event && isLibraryEvent(name))) },
    join,
    instance,
    player,
    ownPlayer,
    entities,
    commands,
    hashText,
    hash: crc32(hashText),
  };
}

function pack({ name, fields, event = false }: Table): PackedTable {
  return { name, event, codec: fieldsCodec(fields, name), epoch: fields.find(({ as }) => as === "epoch")?.name };
}

// Browsers have no CRC-32 of their own.
function crc32(text: string): number {
  let crc = ~0;
  for (const byte of new TextEncoder().encode(text)) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc >>> 0;
}
