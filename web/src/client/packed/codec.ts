import type { BitReader, BitWriter } from "./bits.ts";

/** How one type of value travels. It is read in two parts, because a change is made to what was stored. */
export interface Codec<Stored = unknown, Value = unknown> {
  /** Reads a whole value. */
  load(reader: BitReader): Stored;
  /** What a page is given for it. */
  show(stored: Stored, reader: BitReader): Value;
  write(writer: BitWriter, value: unknown): void;
  /** A numeric cell's number of stored values. */
  readonly modulus?: number;
  /** Reads a list's edit. */
  edit?(reader: BitReader, old: Stored): Stored;
  /** A record's. */
  readonly fields?: readonly NamedCodec[];
}

export interface NamedCodec {
  readonly name: string;
  readonly codec: Codec;
}

export function readValue<Stored, Value>(codec: Codec<Stored, Value>, reader: BitReader): Value {
  return codec.show(codec.load(reader), reader);
}
