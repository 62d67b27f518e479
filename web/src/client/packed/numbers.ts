import { fitFloat, fitInt, fitNumber, fitRef, fitTick, MAX_INT, MIN_INT, Steps } from "../fit.ts";
import { ProtocolError } from "../wire.ts";
import { type BitReader, MAX_SHORT, width } from "./bits.ts";
import type { Codec } from "./codec.ts";

const scratch = new DataView(new ArrayBuffer(4));

export function intCodec(min: number | undefined, max: number | undefined, path: string): Codec {
  const whole = (value: unknown) => fitInt(value, min ?? MIN_INT, max ?? MAX_INT, path);
  if (min === undefined || max === undefined) {
    return { read: readInt32, write: (writer, value) => writer.bits(whole(value), 32) };
  }
  const count = max - min + 1;
  return {
    read: (reader) => min + reader.index(count, path),
    write: (writer, value) => writer.bits(whole(value) - min, width(count)),
  };
}

export function steppedCodec(min: number, max: number, decimals: number, isAngle: boolean, path: string): Codec {
  const steps = new Steps(min, max, decimals);
  return {
    read: (reader) => steps.valueAt(reader.index(steps.count, path)),
    write: (writer, value) => writer.bits(steps.indexOf(fitNumber(value, path), isAngle), width(steps.count)),
  };
}

export function floatCodec(path: string): Codec {
  return {
    read(reader) {
      scratch.setUint32(0, reader.bits(32));
      const value = scratch.getFloat32(0);
      if (!Number.isFinite(value)) throw new ProtocolError(`${path} is ${value}, which the wire can't carry`);
      return value;
    },
    write(writer, value) {
      scratch.setFloat32(0, fitFloat(value, path));
      writer.bits(scratch.getUint32(0), 32);
    },
  };
}

export function tickCodec(path: string): Codec {
  return {
    read: (reader) => readInt32(reader) + reader.tickShift,
    write: (writer, value) => writer.bits(Math.max(fitTick(value, path) - writer.tickShift, MIN_INT), 32),
  };
}

export function refCodec(path: string): Codec {
  return {
    read: (reader) => reader.short(),
    write: (writer, value) => writer.short(fitRef(value, MAX_SHORT, path)),
  };
}

function readInt32(reader: BitReader): number {
  return reader.bits(32) | 0;
}
