import { fitBool, unfit } from "../fit.ts";
import type { Fields } from "../wire.ts";
import { checkedInteger, label } from "./arguments.ts";
import type { ByteReader, ByteWriter } from "./bytes.ts";
import { type Codec, type CodecType, codecFor } from "./codecs.ts";

export interface Field {
  readonly name: string;
  readonly type: CodecType;
  /** An enum's value is a position in this list. One that a server sends may be past its end. */
  readonly enumNames: readonly string[] | undefined;
  /** The field as the catalog has it, with `smoothing` and any keys that this version doesn't know. */
  readonly json: Readonly<Fields>;
}

// V8 keeps an object with no prototype at all as a hash table, which is several times larger.
const EMPTY_PROTOTYPE = Object.freeze(Object.create(null));

/** An object that inherits nothing, in which `__proto__` and `constructor` are names like any other. */
export function newFields(): Fields {
  return Object.create(EMPTY_PROTOTYPE);
}

/** The bits that a field takes in its section's pack, or 0 if it is byte-aligned. */
export function packBits({ t, n }: CodecType): number {
  if (t === "bool") return 1;
  return t === "bits" ? n : 0;
}

/** Fields that travel together: a pack of the `bool` and `bits` fields, and then the others. */
export class Section {
  readonly fields: readonly Field[];
  readonly #path: string;
  readonly #packed: { field: Field; path: string; offsetBits: number; widthBits: number }[] = [];
  readonly #aligned: { field: Field; path: string; codec: Codec }[] = [];
  readonly #packBytes: number;

  constructor(fields: readonly Field[], sectionPath: string) {
    this.fields = fields;
    this.#path = sectionPath;
    let offsetBits = 0;
    for (const field of fields) {
      const path = `${sectionPath}.${label(field.name)}`;
      const widthBits = packBits(field.type);
      if (widthBits > 0) this.#packed.push({ field, path, offsetBits, widthBits });
      else this.#aligned.push({ field, path, codec: codecFor(field.type, path) });
      offsetBits += widthBits;
    }
    this.#packBytes = Math.ceil(offsetBits / 8);
  }

  /** Adds the values to `into`, which must come from `newFields`. A field with an unknown codec is left out. */
  read(reader: ByteReader, into = newFields()): Fields {
    if (this.#packBytes > 0) this.#readPack(reader.borrow(this.#packBytes), into);
    for (const { field, codec } of this.#aligned) {
      const value = codec.read(reader);
      if (value !== undefined) into[field.name] = value;
    }
    return into;
  }

  write(writer: ByteWriter, values: unknown): void {
    if (this.fields.length > 0 && (typeof values !== "object" || values === null)) {
      throw unfit(this.#path, values, `an object with ${this.fields.map(({ name }) => label(name)).join(", ")}`);
    }
    const pack = new Uint8Array(this.#packBytes);
    for (const { field, path, offsetBits, widthBits } of this.#packed) {
      const value = valueFor(field, values as Fields, path);
      const code =
        field.type.t === "bool" ? Number(fitBool(value, path)) : checkedInteger(value, 0, 2 ** widthBits - 1, path);
      for (let rest = code << (offsetBits & 7), at = offsetBits >> 3; rest > 0; rest >>= 8, at++) {
        pack[at] = (pack[at] as number) | rest;
      }
    }
    writer.raw(pack);
    for (const { field, path, codec } of this.#aligned) codec.write(writer, valueFor(field, values as Fields, path));
  }

  #readPack(pack: Uint8Array, into: Fields): void {
    for (const { field, offsetBits, widthBits } of this.#packed) {
      // A field has 24 bits at most, so it lies within the four bytes from its first.
      let word = 0;
      for (let at = (offsetBits + widthBits - 1) >> 3; at >= offsetBits >> 3; at--) {
        word = (word << 8) | (pack[at] as number);
      }
      const code = (word >>> (offsetBits & 7)) & ((1 << widthBits) - 1);
      into[field.name] = field.type.t === "bool" ? code === 1 : code;
    }
  }
}

/** A server ends the session for an enum value that has no name, so that is refused here. */
function valueFor({ name, enumNames }: Field, values: Fields, path: string): unknown {
  return enumNames ? checkedInteger(values[name], 0, enumNames.length - 1, path) : values[name];
}
