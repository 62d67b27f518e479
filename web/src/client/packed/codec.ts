import type { BitReader, BitWriter } from "./bits.ts";

/** How one type of value travels. */
export interface Codec<Value = unknown> {
  /** Its spelling in the text that the schema hash is taken of. */
  readonly hashText: string;
  read(reader: BitReader): Value;
  write(writer: BitWriter, value: unknown): void;
}
