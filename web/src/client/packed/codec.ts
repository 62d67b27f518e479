import type { BitReader, BitWriter } from "./bits.ts";

/** How one type of value travels. */
export interface Codec<Value = unknown> {
  read(reader: BitReader): Value;
  write(writer: BitWriter, value: unknown): void;
}
