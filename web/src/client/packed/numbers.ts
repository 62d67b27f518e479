import { ProtocolError } from "../wire.ts";
import { type BitReader, MAX_SHORT, width } from "./bits.ts";
import { type Codec, unfit } from "./codec.ts";

const MIN_INT = -(2 ** 31);
const MAX_INT = 2 ** 31 - 1;
const TAU = 2 * Math.PI;

const scratch = new DataView(new ArrayBuffer(8));

export function intCodec(min: number | undefined, max: number | undefined, path: string): Codec {
  const whole = (value: unknown): number => {
    if (typeof value !== "number" || Math.trunc(value) !== value) throw unfit(path, value, "a whole number");
    return clamp(value, min ?? MIN_INT, max ?? MAX_INT);
  };
  if (min === undefined || max === undefined) {
    return { hashText: "int", read: readInt32, write: (writer, value) => writer.bits(whole(value), 32) };
  }
  const count = max - min + 1;
  return {
    hashText: `int(${min},${max})`,
    read: (reader) => min + reader.index(count, path),
    write: (writer, value) => writer.bits(whole(value) - min, width(count)),
  };
}

export function steppedCodec(min: number, max: number, decimals: number, isAngle: boolean, path: string): Codec {
  // Parsed, because `10 ** -decimals` is not always the nearest binary64.
  const step = Number(`1e${-decimals}`);
  const scale = Number(`1e${decimals}`);
  const steps = Math.round((max - min) / step) + 1;
  // 6.2832 stands for a full turn. Wrapping by the rounded figure would add an error on every lap.
  const period = decimals > 0 && Math.abs(max - min - TAU) < step / 2 ? TAU : max - min;
  scratch.setFloat64(0, min);
  return {
    hashText: `number(${scratch.getBigUint64(0).toString(16).padStart(16, "0")},${steps},${decimals})`,
    read: (reader) => (min * scale + reader.index(steps, path)) / scale,
    write(writer, value) {
      if (typeof value !== "number") throw unfit(path, value, "a number");
      const wrapped = isAngle ? value - period * Math.floor((value - min) / period) : value;
      const stored = Number.isNaN(wrapped) ? 0 : clamp(Math.round((wrapped - min) / step), 0, steps - 1);
      writer.bits(stored, width(steps));
    },
  };
}

export function floatCodec(path: string): Codec {
  return {
    hashText: "number",
    read(reader) {
      scratch.setUint32(0, reader.bits(32));
      const value = scratch.getFloat32(0);
      if (!Number.isFinite(value)) throw new ProtocolError(`${path} is ${value}, which the wire can't carry`);
      return value;
    },
    write(writer, value) {
      if (typeof value !== "number" || !Number.isFinite(Math.fround(value))) {
        throw unfit(path, value, "a finite number that fits a 32-bit float");
      }
      scratch.setFloat32(0, value);
      writer.bits(scratch.getUint32(0), 32);
    },
  };
}

export function tickCodec(path: string): Codec {
  return {
    hashText: "tick",
    read: readInt32,
    write(writer, value) {
      const tick = typeof value === "number" ? Math.round(value) : Number.NaN;
      if (!(tick >= MIN_INT && tick <= MAX_INT)) throw unfit(path, value, "a tick, such as view.tick");
      writer.bits(tick, 32);
    },
  };
}

export function refCodec(path: string): Codec {
  return {
    hashText: "ref",
    read: (reader) => reader.short(),
    write(writer, value) {
      if (typeof value !== "number" || !Number.isInteger(value) || value < 0 || value > MAX_SHORT) {
        throw unfit(path, value, "an object's id, or 0 for none");
      }
      writer.short(value);
    },
  };
}

function readInt32(reader: BitReader): number {
  return reader.bits(32) | 0;
}

function clamp(value: number, min: number, max: number): number {
  return Math.min(Math.max(value, min), max);
}
