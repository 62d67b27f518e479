import type { Fields } from "../wire.ts";
import type { BitReader } from "./bits.ts";
import type { Codec, NamedCodec } from "./codec.ts";

// The kinds of entry, and what becomes of a field that a whole one leaves out.
export const ON_COURSE = 0;
const WITH_NEWS = 1;
const AFRESH = 2;
export const WHOLE = 3;
const LEFT_OUT = 4;

/** What a viewer keeps of one field: a cell, or else a record of them. */
export class Cell {
  readonly name: string;
  readonly #codec: Codec;
  readonly #parts: Cell[] | undefined;
  #stored: unknown;
  /** It is not reduced by the modulus, and may be negative. */
  #step = 0;

  constructor({ name, codec }: NamedCodec) {
    this.name = name;
    this.#codec = codec;
    this.#parts = codec.fields?.map((field) => new Cell(field));
    // Set here so that all cells have one shape.
    this.#stored = undefined;
  }

  /** Reads the rest of an entry for the object whose record this is, and returns the fields that it lists. */
  readEntry(reader: BitReader, kind: number): Fields {
    const fields: Fields = {};
    for (const part of this.#parts as Cell[]) {
      if (part.advance(reader, kind === WHOLE && !reader.bits(1) ? LEFT_OUT : kind))
        fields[part.name] = part.show(reader);
    }
    return fields;
  }

  /** Reads its share of an entry, and tells whether that lists it. */
  advance(reader: BitReader, kind: number): boolean {
    let isListed = kind === WHOLE;
    if (this.#parts) {
      for (const part of this.#parts) isListed = part.advance(reader, kind) || isListed;
      return isListed;
    }
    const step = kind < AFRESH ? this.#step : 0;
    this.#step = 0;
    isListed ||= step !== 0 || ((kind === WITH_NEWS || kind === AFRESH) && !!reader.bits(1));
    if (!isListed) return false;
    const codec = this.#codec;
    const { modulus } = codec;
    const old = this.#stored;
    if (kind !== WHOLE && modulus) {
      const sum = (old as number) + step + reader.signed();
      this.#stored = sum - modulus * Math.floor(sum / modulus);
    } else {
      this.#stored = kind !== WHOLE && codec.edit ? codec.edit(reader, old) : codec.load(reader);
    }
    // A first value has no step.
    if (modulus) this.#step = (this.#stored as number) - (old as number) || 0;
    return true;
  }

  /** Its value for a page. A record is a new object each time. */
  show(reader: BitReader): unknown {
    return this.#parts
      ? Object.fromEntries(this.#parts.map((part) => [part.name, part.show(reader)]))
      : this.#codec.show(this.#stored, reader);
  }
}
