// The values that are stored as one unsigned integer of a fixed width.

import { fitBool, fitEnum, fitFloat, fitInt, fitNumber, fitTick, MAX_INT, MIN_INT, Steps } from "../fit.ts";
import { ProtocolError } from "../wire.ts";
import { type BitWriter, width } from "./bits.ts";
import type { Codec } from "./codec.ts";

/** A number with no more values than this is sent whole at each change. */
const MAX_SMALL_COUNT = 16;
const ALL_32_BITS = 2 ** 32;

const scratch = new DataView(new ArrayBuffer(4));

function fixedCodec(
  count: number,
  path: string,
  show: Codec<number>["show"],
  store: (value: unknown, writer: BitWriter) => number,
  modulus = count > MAX_SMALL_COUNT ? count : 0,
): Codec<number> {
  return {
    load: (reader) => reader.index(count, path),
    show,
    write: (writer, value) => writer.bits(store(value, writer), width(count)),
    modulus,
  };
}

export function boolCodec(path: string): Codec {
  return fixedCodec(2, path, Boolean, (value) => +fitBool(value, path));
}

export function enumCodec(names: readonly string[], path: string): Codec {
  return fixedCodec(
    names.length,
    path,
    (stored) => names[stored],
    (value) => fitEnum(value, names, path),
    0,
  );
}

export function intCodec(min: number | undefined, max = MAX_INT, path: string): Codec {
  // With no range it is stored in two's complement, and not from its least.
  const least = min ?? MIN_INT;
  const origin = min ?? 0;
  return fixedCodec(
    max - least + 1,
    path,
    (stored) => (origin + stored) | 0,
    (value) => fitInt(value, least, max, path) - origin,
  );
}

export function steppedCodec(
  min: number,
  max: number,
  decimals: number,
  isAngle: boolean | undefined,
  path: string,
): Codec {
  const steps = new Steps(min, max, decimals);
  return fixedCodec(
    steps.count,
    path,
    (stored) => steps.valueAt(stored),
    (value) => steps.indexOf(fitNumber(value, path), isAngle),
  );
}

export function floatCodec(path: string): Codec {
  return fixedCodec(
    ALL_32_BITS,
    path,
    (stored) => {
      scratch.setUint32(0, stored);
      const value = scratch.getFloat32(0);
      if (!Number.isFinite(value)) throw new ProtocolError(`${path} is out of range: ${value}`);
      return value;
    },
    (value) => {
      scratch.setFloat32(0, fitFloat(value, path));
      return scratch.getUint32(0);
    },
  );
}

export function tickCodec(path: string): Codec {
  return fixedCodec(
    ALL_32_BITS,
    path,
    (stored, reader) => (stored | 0) + reader.tickShift,
    (value, writer) => Math.max(fitTick(value, path) - writer.tickShift, MIN_INT),
  );
}
