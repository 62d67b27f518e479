// The packed wire's codes, as texts of 0s and 1s.

import { BitWriter } from "../../src/client/packed/bits.ts";
import type { Codec } from "../../src/client/packed/codec.ts";
import type { Message } from "../../src/client/wire.ts";

/** Packs a text of 0s and 1s, which spaces may divide, and pads it. */
export function fromBits(text: string): Message {
  const bytes = text.replaceAll(" ", "").match(/.{1,8}/g) ?? [];
  return Uint8Array.from(bytes, (byte) => Number.parseInt(byte.padEnd(8, "0"), 2));
}

const BYTES = Array.from({ length: 256 }, (_, byte) => byte.toString(2).padStart(8, "0"));

export function toBits(writer: BitWriter): string {
  return writer
    .finish()
    .reduce((bits, byte) => bits + BYTES[byte], "")
    .slice(0, writer.lengthBits);
}

export const fixed = (value: number, widthBits: number) =>
  widthBits ? value.toString(2).padStart(widthBits, "0") : "";
export const count = (n: number) => fixed(n + 1, 2 * (n + 1).toString(2).length - 1);
export const signed = (r: number) => count(r > 0 ? 2 * r - 1 : -2 * r);

export function whole(codec: Codec, value: unknown): string {
  const writer = new BitWriter();
  codec.write(writer, value);
  return toBits(writer);
}
