import { type Message, ProtocolError } from "../wire.ts";

export const MAX_SHORT = 2 ** 31 - 1;
const MAX_SHORT_GROUPS = 5;

/** The bits that tell `count` values apart, for a count of up to 2^32. */
export function width(count: number): number {
  return count <= 1 ? 0 : 32 - Math.clz32(count - 1);
}

/** Writes one message, most significant bit first. */
export class BitWriter {
  /** How far the seat's clock is ahead of this connection's. */
  readonly tickShift: number;
  lengthBits = 0;
  readonly #bytes: number[] = [];

  constructor(tickShift = 0) {
    this.tickShift = tickShift;
  }

  /** Writes the low `widthBits` of the value's two's complement, 32 at most. */
  bits(value: number, widthBits: number): void {
    for (let shift = widthBits - 1; shift >= 0; shift--) {
      const at = this.lengthBits >>> 3;
      this.#bytes[at] = (this.#bytes[at] ?? 0) | (((value >>> shift) & 1) << (7 - (this.lengthBits++ & 7)));
    }
  }

  short(value: number): void {
    let rest = value;
    for (; rest > 0x7f; rest >>>= 7) this.bits(0x80 | (rest & 0x7f), 8);
    this.bits(rest, 8);
  }

  countedBytes(bytes: Uint8Array): void {
    this.short(bytes.length);
    for (const byte of bytes) this.bits(byte, 8);
  }

  finish(): Message {
    return new Uint8Array(this.#bytes);
  }
}

/** Reads one message, and throws `ProtocolError` rather than read past its end. */
export class BitReader {
  /** List items read so far that took no bits, and whose number the message's length therefore doesn't bound. */
  zeroWidthItems = 0;
  /** How far the seat's clock is ahead of this connection's. */
  readonly tickShift: number;
  readonly #bytes: Uint8Array;
  #positionBits = 0;

  constructor(bytes: Uint8Array, tickShift = 0) {
    this.tickShift = tickShift;
    this.#bytes = bytes;
  }

  get bitsLeft(): number {
    return this.#bytes.length * 8 - this.#positionBits;
  }

  /** Reads an unsigned value of 32 bits at most. */
  bits(widthBits: number): number {
    this.#require(widthBits);
    let value = 0;
    for (let wanted = widthBits; wanted > 0; ) {
      const unread = 8 - (this.#positionBits & 7);
      const taken = Math.min(unread, wanted);
      const byte = this.#bytes[this.#positionBits >>> 3] as number;
      value = (value << taken) | ((byte >>> (unread - taken)) & ((1 << taken) - 1));
      this.#positionBits += taken;
      wanted -= taken;
    }
    return value >>> 0;
  }

  /** Reads one of `count` values, in the width of that count. */
  index(count: number, culprit: string): number {
    const index = this.bits(width(count));
    if (index >= count) throw new ProtocolError(`${culprit} is out of range: ${index} is not below ${count}`);
    return index;
  }

  short(): number {
    let value = 0;
    for (let group = 0; group < MAX_SHORT_GROUPS; group++) {
      const byte = this.bits(8);
      value += (byte & 0x7f) * 128 ** group;
      if (byte < 0x80 && value <= MAX_SHORT) return value;
      if (byte < 0x80) break;
    }
    throw new ProtocolError("a count or an id is longer than 31 bits");
  }

  countedBytes(): Uint8Array {
    const count = this.short();
    this.#require(count * 8);
    const bytes = new Uint8Array(count);
    for (let i = 0; i < count; i++) bytes[i] = this.bits(8);
    return bytes;
  }

  /** Whether all that remains is the zero bits that fill the last byte. */
  atPadding(): boolean {
    const left = this.bitsLeft;
    return left < 8 && ((this.#bytes.at(-1) ?? 0) & ((1 << left) - 1)) === 0;
  }

  #require(widthBits: number): void {
    if (widthBits > this.bitsLeft) {
      throw new ProtocolError(`a message is cut short: it needs ${widthBits} more bits and has ${this.bitsLeft}`);
    }
  }
}
