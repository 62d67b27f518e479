import { fitNumber, MAX_INT, MIN_INT, wholeText } from "../fit.ts";
import { ProtocolError } from "../wire.ts";
import { checkedArray, checkedBytes, checkedInteger, MAX_U32 } from "./arguments.ts";
import type { ByteReader, ByteWriter } from "./bytes.ts";
import { angle, decodeQuat, encodeQuat, f16, type Quantizer, quant, scaled, snorm, stepOf, unorm } from "./numbers.ts";

/** A codec as a valid catalog declares it. A parameter that its type doesn't have is 0 or empty. */
export interface CodecType {
  readonly t: string;
  readonly bits: number;
  readonly min: readonly number[];
  readonly max: readonly number[];
  readonly scale: number;
  readonly quantaDiv: number;
  readonly n: number;
  readonly maxBytes: number;
  readonly of: CodecType | undefined;
  readonly minCount: number;
  readonly maxCount: number;
  readonly fixedBytes: number;
}

/**
 * How one byte-aligned value travels. A value is a number, a string, a Uint8Array, or an array: of a vector's
 * components or of a list's items. An unknown codec reads as undefined.
 */
export interface Codec<Value = unknown> {
  read(reader: ByteReader): Value;
  write(writer: ByteWriter, value: unknown): void;
}

/** The components of a `pos`, a `vec` or a `vel`, which its name ends in, and otherwise 1. */
export function axesOf(t: string): number {
  return /^(pos|vec|vel)[23]$/.test(t) ? Number(t[3]) : 1;
}

/** `path` names the value in errors. `bool` and `bits` have no codec of their own: their section packs them. */
export function codecFor(type: CodecType, path: string): Codec {
  const { t, bits, min, max } = type;
  switch (t) {
    case "u8":
    case "u16":
    case "u32":
    case "i8":
    case "i16":
    case "i32":
      return fixedIntegerCodec(Number(t.slice(1)), t[0] === "i", path);
    case "varu":
    case "entityRef":
      return {
        read: (reader) => reader.varu(),
        write: (writer, value) => writer.varu(checkedInteger(value, 0, MAX_U32, path)),
      };
    case "vari":
      return {
        read: (reader) => reader.vari(),
        write: (writer, value) => writer.vari(checkedInteger(value, MIN_INT, MAX_INT, path)),
      };
    case "tickLo":
      return {
        read: (reader) => reader.tickLo(),
        write: (writer, value) => writer.int(checkedInteger(value, 0, MAX_U32, path), 16),
      };
    case "f32":
      return { read: (reader) => reader.f32(), write: (writer, value) => writer.f32(fitNumber(value, path)) };
    case "f16":
      return scalarCodec(f16, path);
    case "quant":
      return scalarCodec(quant(bits, min[0] as number, max[0] as number), path);
    case "unorm":
      return scalarCodec(unorm(bits), path);
    case "snorm":
      return scalarCodec(snorm(bits), path);
    case "angle":
      return scalarCodec(angle(bits), path);
    case "pos2":
    case "pos3":
      return positionCodec(type, path);
    case "vec2":
    case "vec3":
      return vectorCodec(Array(axesOf(t)).fill(scaled(bits, type.scale)), path);
    case "quat3":
      return quatCodec(path);
    case "str":
      return {
        read: (reader) => reader.str(type.maxBytes, path),
        write: (writer, value) => writer.blob(wholeText(value, type.maxBytes, path)),
      };
    case "blob":
      return {
        read: (reader) => reader.raw(reader.length(type.maxBytes, path)),
        write: (writer, value) => writer.blob(checkedBytes(value, 0, type.maxBytes, path)),
      };
    case "bytes":
      return {
        read: (reader) => reader.raw(type.n),
        write: (writer, value) => writer.raw(checkedBytes(value, type.n, type.n, path)),
      };
    case "list":
      return listCodec(type, path);
    default:
      return unknownCodec(type.fixedBytes, path);
  }
}

export function positionCodec({ bits, min, max }: CodecType, path: string): Codec<number[]> {
  const axes = min.map((low, axis) => quant(bits, low, max[axis] as number));
  return vectorCodec(axes, path);
}

/** A velocity is in units a tick, and is counted in parts of its position's steps. */
export function velocityCodec({ bits, quantaDiv }: CodecType, position: CodecType, path: string): Codec<number[]> {
  const steps = position.min.map((low, axis) => stepOf(position.bits, low, position.max[axis] as number));
  const axes = steps.map((step) => scaled(bits, step, quantaDiv));
  return vectorCodec(axes, path);
}

function fixedIntegerCodec(bits: number, signed: boolean, path: string): Codec<number> {
  const min = signed ? -(2 ** (bits - 1)) : 0;
  const max = min + 2 ** bits - 1;
  return {
    read: (reader) => (signed ? reader.signed(bits) : reader.unsigned(bits)),
    write: (writer, value) => writer.int(checkedInteger(value, min, max, path), bits),
  };
}

function scalarCodec({ bits, signed, encode, decode }: Quantizer, path: string): Codec<number> {
  return {
    read: (reader) => decode(signed ? reader.signed(bits) : reader.unsigned(bits)),
    write: (writer, value) => writer.int(encode(fitNumber(value, path)), bits),
  };
}

function vectorCodec(quantizers: readonly Quantizer[], path: string): Codec<number[]> {
  const axes = quantizers.map((quantizer, i) => scalarCodec(quantizer, `${path}[${i}]`));
  return {
    read: (reader) => axes.map((axis) => axis.read(reader)),
    write(writer, value) {
      const components = checkedArray(value, axes.length, axes.length, path);
      for (const [i, axis] of axes.entries()) axis.write(writer, components[i]);
    },
  };
}

function quatCodec(path: string): Codec<number[]> {
  return {
    read: (reader) => decodeQuat(reader.unsigned(32)),
    write(writer, value) {
      const rotation = checkedArray(value, 4, 4, path).map((part, i) => fitNumber(part, `${path}[${i}]`));
      writer.int(encodeQuat(rotation), 32);
    },
  };
}

function listCodec({ of, minCount, maxCount }: CodecType, path: string): Codec<unknown[]> {
  const item = codecFor(of as CodecType, `${path}[]`);
  return {
    read(reader) {
      const count = reader.length(maxCount, path);
      if (count < minCount) throw new ProtocolError(`${path} has length ${count}, under its least of ${minCount}`);
      return reader.repeat(count, () => item.read(reader));
    },
    write(writer, value) {
      const items = checkedArray(value, minCount, maxCount, path);
      writer.varu(items.length);
      for (const each of items) item.write(writer, each);
    },
  };
}

/** A codec from a later version. A page that knows it can still send its bytes. */
function unknownCodec(fixedBytes: number, path: string): Codec<undefined> {
  return {
    read: (reader) => void reader.borrow(fixedBytes),
    write: (writer, value) => writer.raw(checkedBytes(value, fixedBytes, fixedBytes, path)),
  };
}
