import { type Message, ProtocolError } from "../wire.ts";

const LAST_VARU_SHIFT = 28;
const F32_NAN = 0x7fc00000;

const scratch = new DataView(new ArrayBuffer(8));
const utf8Encoder = new TextEncoder();
const utf8Decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

export function toUtf8(text: string): Uint8Array {
  return utf8Encoder.encode(text);
}

export function fromUtf8(bytes: Uint8Array, culprit: string): string {
  try {
    return utf8Decoder.decode(bytes);
  } catch {
    throw new ProtocolError(`${culprit} is not valid UTF-8`);
  }
}

/** Writes one message, little-endian. Its callers check that each value fits. */
export class ByteWriter {
  readonly #bytes: number[] = [];

  /** Writes the low `widthBits` of the value's two's complement: 8, 16, 24 or 32. */
  int(value: number, widthBits: number): void {
    for (let shift = 0; shift < widthBits; shift += 8) this.#bytes.push((value >>> shift) & 0xff);
  }

  u64(value: bigint): void {
    this.int(Number(value & 0xffffffffn), 32);
    this.int(Number(value >> 32n), 32);
  }

  varu(value: number): void {
    let rest = value;
    for (; rest > 0x7f; rest >>>= 7) this.#bytes.push(0x80 | (rest & 0x7f));
    this.int(rest, 8);
  }

  vari(value: number): void {
    this.varu(value >= 0 ? 2 * value : -2 * value - 1);
  }

  f32(value: number): void {
    scratch.setFloat32(0, value);
    this.int(Number.isNaN(value) ? F32_NAN : scratch.getUint32(0), 32);
  }

  raw(bytes: Uint8Array): void {
    for (const byte of bytes) this.#bytes.push(byte);
  }

  blob(bytes: Uint8Array): void {
    this.varu(bytes.length);
    this.raw(bytes);
  }

  finish(): Message {
    return Uint8Array.from(this.#bytes);
  }
}

/** Reads a message or a block, and throws `ProtocolError` rather than read past its end. */
export class ByteReader {
  readonly #tick: number;
  readonly #bytes: Uint8Array;
  readonly #name: string;
  #position = 0;

  /** `name` stands for these bytes in errors, and `tick` is what a `tickLo` counts back from. */
  constructor(bytes: Uint8Array, name: string, tick = 0) {
    this.#bytes = bytes;
    this.#name = name;
    this.#tick = tick;
  }

  get bytesLeft(): number {
    return this.#bytes.length - this.#position;
  }

  /** Reads 8, 16, 24 or 32 bits. */
  unsigned(widthBits: number): number {
    let at = this.#advance(widthBits / 8);
    let value = 0;
    for (let shift = 0; shift < widthBits; shift += 8) value |= (this.#bytes[at++] as number) << shift;
    return value >>> 0;
  }

  signed(widthBits: number): number {
    return (this.unsigned(widthBits) << (32 - widthBits)) >> (32 - widthBits);
  }

  u64(): bigint {
    return BigInt(this.unsigned(32)) | (BigInt(this.unsigned(32)) << 32n);
  }

  varu(): number {
    let value = 0;
    for (let shift = 0; ; shift += 7) {
      const byte = this.unsigned(8);
      if (shift === LAST_VARU_SHIFT && byte > 0x0f) throw this.fault("has a varu of more than 32 bits");
      value |= (byte & 0x7f) << shift;
      if (byte < 0x80) return value >>> 0;
    }
  }

  vari(): number {
    const zigzag = this.varu();
    return (zigzag >>> 1) ^ -(zigzag & 1);
  }

  f32(): number {
    scratch.setUint32(0, this.unsigned(32));
    return plainNaN(scratch.getFloat32(0));
  }

  f64(): number {
    scratch.setUint32(4, this.unsigned(32));
    scratch.setUint32(0, this.unsigned(32));
    return plainNaN(scratch.getFloat64(0));
  }

  tickLo(): number {
    return (this.#tick - ((this.#tick - this.unsigned(16)) & 0xffff)) >>> 0;
  }

  /** The next bytes, which share the message's memory. */
  borrow(count: number): Uint8Array {
    const start = this.#advance(count);
    return this.#bytes.subarray(start, start + count);
  }

  /** A copy of the next bytes. It doesn't use `slice`, which on Node's Buffer makes no copy. */
  raw(count: number): Uint8Array {
    return new Uint8Array(this.borrow(count));
  }

  /** Reads a length or a count that has a cap. */
  length(max: number, culprit: string): number {
    const length = this.varu();
    if (length > max) throw new ProtocolError(`${culprit} has length ${length}, over its cap of ${max}`);
    return length;
  }

  str(maxBytes: number, culprit: string): string {
    return fromUtf8(this.borrow(this.length(maxBytes, culprit)), culprit);
  }

  /** Nothing is reserved for a false `count`, which ends with the input as long as each item takes a byte. */
  repeat<Item>(count: number, readItem: () => Item): Item[] {
    const items: Item[] = [];
    while (items.length < count) items.push(readItem());
    return items;
  }

  end(): void {
    if (this.bytesLeft > 0) throw this.fault(`has bytes left over: ${this.bytesLeft}`);
  }

  fault(cause: string): ProtocolError {
    return new ProtocolError(`${this.#name} ${cause}`);
  }

  #advance(count: number): number {
    if (count > this.bytesLeft)
      throw this.fault(`is cut short: it needs ${count} more bytes and has ${this.bytesLeft}`);
    this.#position += count;
    return this.#position - count;
  }
}

/** An engine may keep a NaN's sign and payload, which would then show in a typed array. */
function plainNaN(value: number): number {
  return Number.isNaN(value) ? Number.NaN : value;
}
