import { isLibraryEvent } from "../library.ts";
import type { Outline, Schema, Table } from "../schema.ts";
import { PLAYER } from "../wire.ts";
import { type FieldsCodec, fieldsCodec } from "./values.ts";

export const VERSION = 2;

export interface PackedTable {
  readonly name: string;
  readonly event: boolean | undefined;
  readonly codec: FieldsCodec;
  /** The name of the library's field that changes at each teleport, or "" if it has none. */
  readonly epoch: string;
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
  readonly hash: number;
}

export function packedTables(schema: Schema, hash = 0): PackedTables {
  return {
    outline: { ...schema, entities: schema.entities.filter(({ name, event }) => !event || !isLibraryEvent(name)) },
    join: fieldsCodec(schema.join, "join"),
    instance: pack({ name: "instance", fields: schema.instance }),
    player: pack({ name: PLAYER, fields: schema.player }),
    ownPlayer: pack({ name: PLAYER, fields: [...schema.player, ...schema.owner] }),
    entities: schema.entities.map(pack),
    commands: schema.commands.map(pack),
    hash,
  };
}

function pack({ name, fields, event }: Table): PackedTable {
  return { name, event, codec: fieldsCodec(fields, name), epoch: fields.find(({ as }) => as === "epoch")?.name ?? "" };
}
