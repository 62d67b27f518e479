// The arithmetic of the lossy codecs. Both ends must get the same bits, so the order of every operation is fixed.

const TAU = 2 * Math.PI;
const QUAT_LIMIT = 511;
const F16_SIGN = 0x8000;
const F16_INFINITY = 0x7c00;
const F16_NAN = 0x7e00;
const F16_OVERFLOW = 65520;
/** Every finite f16 is a whole number of these parts of 1. */
const F16_PARTS = 1 << 24;

/** Maps a number to an integer code of `bits` bits, and back. */
export interface Quantizer {
  readonly bits: number;
  readonly signed: boolean;
  encode(value: number): number;
  decode(code: number): number;
}

/** The nearest integer, with ties away from zero. */
export function round(value: number): number {
  return value < 0 ? -Math.round(-value) : Math.round(value);
}

export function stepOf(bits: number, min: number, max: number): number {
  return (max - min) / 2 ** bits;
}

export function quant(bits: number, min: number, max: number): Quantizer {
  const step = stepOf(bits, min, max);
  const top = 2 ** bits - 1;
  return {
    bits,
    signed: false,
    encode: (value) => unsignedCode((value - min) / step, top),
    decode: (code) => min + code * step,
  };
}

/** An axis of a `vec`, whose step is its scale, or of a `vel`, which divides its position's step. */
export function scaled(bits: number, step: number, quantaDiv = 1): Quantizer {
  const limit = 2 ** (bits - 1) - 1;
  return {
    bits,
    signed: true,
    encode: (value) => signedCode((value / step) * quantaDiv, limit),
    decode: (code) => (Math.max(code, -limit) * step) / quantaDiv,
  };
}

export function unorm(bits: number): Quantizer {
  const top = 2 ** bits - 1;
  return { bits, signed: false, encode: (value) => unsignedCode(value * top, top), decode: (code) => code / top };
}

export function snorm(bits: number): Quantizer {
  const limit = 2 ** (bits - 1) - 1;
  return {
    bits,
    signed: true,
    encode: (value) => signedCode(value * limit, limit),
    decode: (code) => Math.max(code / limit, -1),
  };
}

export function angle(bits: number): Quantizer {
  const turn = 2 ** bits;
  return {
    bits,
    signed: true,
    encode(value) {
      const steps = round((value * turn) / TAU);
      return Math.abs(steps) <= 2 ** 53 ? steps - turn * Math.floor((steps + turn / 2) / turn) : 0;
    },
    decode: (code) => (code * TAU) / turn,
  };
}

export const f16: Quantizer = {
  bits: 16,
  signed: false,
  encode(value) {
    if (Number.isNaN(value)) return F16_NAN;
    const sign = value < 0 || Object.is(value, -0) ? F16_SIGN : 0;
    const size = Math.abs(value);
    if (size >= F16_OVERFLOW) return sign | F16_INFINITY;
    // Scaling by a power of two is exact, so the only rounding is the one to an integer. That may carry into the
    // exponent, which is right.
    const doublings = Math.max(31 - Math.clz32(size * (1 << 14)), 0);
    const exact = (size * F16_PARTS) / (1 << doublings);
    const nearest = Math.round(exact);
    return sign | ((doublings << 10) + (nearest - exact === 0.5 ? nearest & ~1 : nearest));
  },
  decode(code) {
    const exponent = (code >> 10) & 0x1f;
    const fraction = code & 0x3ff;
    const sign = code & F16_SIGN ? -1 : 1;
    if (exponent === 0x1f) return fraction === 0 ? sign * Number.POSITIVE_INFINITY : Number.NaN;
    return (sign * (exponent === 0 ? fraction : (0x400 + fraction) * (1 << (exponent - 1)))) / F16_PARTS;
  },
};

/** Packs x, y, z and w as the number of the largest, and then the other three in 10 bits each. */
export function encodeQuat(rotation: readonly number[]): number {
  const norm = Math.sqrt(sumOfSquares(rotation));
  const unit = norm > 0 && Number.isFinite(norm) ? rotation.map((part) => part / norm) : [0, 0, 0, 1];
  const sizes = unit.map(Math.abs);
  const largest = sizes.indexOf(Math.max(...sizes));
  const sign = Math.sign(unit.splice(largest, 1)[0] as number);
  let code = largest;
  for (const [i, part] of unit.entries()) {
    code |= (signedCode(((sign * part) / Math.SQRT1_2) * QUAT_LIMIT, QUAT_LIMIT) & 0x3ff) << (2 + 10 * i);
  }
  return code >>> 0;
}

export function decodeQuat(code: number): number[] {
  const parts = [20, 10, 0].map((above) => (Math.max((code << above) >> 22, -QUAT_LIMIT) / QUAT_LIMIT) * Math.SQRT1_2);
  parts.splice(code & 3, 0, Math.sqrt(Math.max(0, 1 - sumOfSquares(parts))));
  return parts;
}

function sumOfSquares(parts: readonly number[]): number {
  return parts.reduce((sum, part) => sum + part * part, 0);
}

function unsignedCode(value: number, top: number): number {
  return value > 0 ? Math.min(round(value), top) : 0;
}

function signedCode(value: number, limit: number): number {
  return Number.isNaN(value) ? 0 : Math.min(Math.max(round(value), -limit), limit);
}
