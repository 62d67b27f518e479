import { MAX_INT } from "../fit.ts";
import { type Message, ProtocolError } from "../wire.ts";

export const MAX_SHORT = MAX_INT;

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
  bitsLeft: number;
  /** The message and then zeros, so that there are always 32 bits to look at. */
  readonly #padded: DataView;
  #positionBits = 0;

  constructor(bytes: Uint8Array, tickShift = 0) {
    const padded = new Uint8Array(bytes.length + 5);
    padded.set(bytes);
    this.#padded = new DataView(padded.buffer);
    this.tickShift = tickShift;
    this.bitsLeft = bytes.length * 8;
  }

  /** Reads an unsigned value of 32 bits at most. */
  bits(widthBits: number): number {
    const value = widthBits && this.#peek() >>> (32 - widthBits);
    this.#skip(widthBits);
    return value;
  }

  /** Reads one of `count` values, in the width of that count. */
  index(count: number, culprit: string): number {
    return below(count, this.bits(width(count)), culprit);
  }

  /** Reads an Exp-Golomb code. */
  count(): number {
    const zeros = Math.clz32(this.#peek());
    this.#skip(zeros);
    if (!this.bits(1)) throw new ProtocolError("a count is out of range");
    // The first term is 2^zeros - 1.
    return (zeros && -1 >>> (32 - zeros)) + this.bits(zeros);
  }

  signed(): number {
    const count = this.count();
    return count & 1 ? (count + 1) / 2 : 0 - count / 2;
  }

  short(): number {
    for (let value = 0, scale = 1; ; scale *= 128) {
      const group = this.bits(8);
      value += (group & 0x7f) * scale;
      // The scale of a sixth group is out of range by itself.
      below(MAX_SHORT + 1, Math.max(value, scale), "a length or a ref");
      if (group < 0x80) return value;
    }
  }

  countedBytes(): Uint8Array {
    // The message's end stops a false count, before it can cost much memory.
    return new Uint8Array(Math.min(this.short(), this.bitsLeft + 1)).map(() => this.bits(8));
  }

  /** Whether all that remains is the zero bits that fill the last byte. */
  atPadding(): boolean {
    return this.bitsLeft < 8 && !this.#peek();
  }

  #peek(): number {
    const at = this.#positionBits >>> 3;
    const used = this.#positionBits & 7;
    return (this.#padded.getUint32(at) << used) | (this.#padded.getUint8(at + 4) >>> (8 - used));
  }

  #skip(widthBits: number): void {
    this.#positionBits += widthBits;
    this.bitsLeft -= widthBits;
    if (this.bitsLeft < 0) throw new ProtocolError("a message is cut short");
  }
}

/** Returns a number that the server has sent, if it is from 0 to `limit` - 1. */
export function below(limit: number, value: number, culprit: string): number {
  if (value < 0 || value >= limit) throw new ProtocolError(`${culprit} is out of range: ${value}`);
  return value;
}
