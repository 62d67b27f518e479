// How a page's value is fitted to a field's declaration, on either wire. `path` names the value in errors.

export const MIN_INT = -(2 ** 31);
export const MAX_INT = 2 ** 31 - 1;

const TAU = 2 * Math.PI;
const MAX_UTF8_BYTES_PER_CHAR = 3;
const MAX_QUOTED_CHARS = 64;

const utf8Encoder = new TextEncoder();

/** The error for a value that can't be sent. */
export function unfit(path: string, value: unknown, wanted: string): TypeError {
  return new TypeError(`${path} is ${describe(value)}. Pass ${wanted}.`);
}

/** A value in a few words, for an error. */
export function describe(value: unknown): string {
  if (value === undefined) return "missing";
  if (typeof value === "string") {
    return JSON.stringify(value.length > MAX_QUOTED_CHARS ? `${value.slice(0, MAX_QUOTED_CHARS)}…` : value);
  }
  if (Array.isArray(value)) return `an array of ${value.length}`;
  if (value instanceof Map) return `a Map of ${value.size}`;
  if (value instanceof Uint8Array) return `${value.length} bytes`;
  if (typeof value === "function") return "a function";
  return typeof value === "object" && value !== null ? "an object" : String(value);
}

/** The values that a number with a declared range can have, counted from its least. */
export class Steps {
  readonly count: number;
  readonly #min: number;
  readonly #step: number;
  readonly #scale: number;
  readonly #period: number;

  constructor(min: number, max: number, decimals: number) {
    this.#min = min;
    // Parsed, because `10 ** -decimals` is not always the nearest binary64.
    this.#step = Number(`1e${-decimals}`);
    this.#scale = Number(`1e${decimals}`);
    this.count = Math.round((max - min) / this.#step) + 1;
    // 6.2832 stands for a full turn. Wrapping by the rounded figure would add an error on every lap.
    this.#period = decimals > 0 && Math.abs(max - min - TAU) < this.#step / 2 ? TAU : max - min;
  }

  /** The step that is nearest to a value, once that is wrapped or else clamped. */
  indexOf(value: number, wraps: boolean | undefined): number {
    const wrapped = wraps ? value - this.#period * Math.floor((value - this.#min) / this.#period) : value;
    return Number.isNaN(wrapped) ? 0 : clamp(Math.round((wrapped - this.#min) / this.#step), 0, this.count - 1);
  }

  valueAt(index: number): number {
    return (this.#min * this.#scale + index) / this.#scale;
  }
}

export function fitBool(value: unknown, path: string): boolean {
  if (typeof value !== "boolean") throw unfit(path, value, "true or false");
  return value;
}

export function fitNumber(value: unknown, path: string): number {
  if (typeof value !== "number") throw unfit(path, value, "a number");
  return value;
}

export function fitInt(value: unknown, min: number, max: number, path: string): number {
  if (typeof value !== "number" || Math.trunc(value) !== value) throw unfit(path, value, "a whole number");
  return clamp(value, min, max);
}

export function fitFloat(value: unknown, path: string): number {
  if (typeof value === "number" && Number.isFinite(Math.fround(value))) return value;
  throw unfit(path, value, "a finite 32-bit float");
}

export function fitTick(value: unknown, path: string): number {
  const tick = typeof value === "number" ? Math.round(value) : Number.NaN;
  if (!(tick >= MIN_INT && tick <= MAX_INT)) throw unfit(path, value, "a tick, such as view.tick");
  return tick;
}

export function fitRef(value: unknown, maxId: number, path: string): number {
  if (typeof value === "number" && Number.isInteger(value) && value >= 0 && value <= maxId) return value;
  throw unfit(path, value, "an object's id, or 0 for none");
}

/** Returns the name's position. */
export function fitEnum(value: unknown, names: readonly string[], path: string): number {
  const index = names.indexOf(value as string);
  if (index < 0) throw unfit(path, value, `one of ${names.join(", ")}`);
  return index;
}

/** Returns the text's UTF-8, cut before the first code point that doesn't fit. */
export function fitText(value: unknown, maxBytes: number, path: string): Uint8Array {
  if (typeof value !== "string") throw unfit(path, value, "a string");
  const bytes = new Uint8Array(Math.min(maxBytes, value.length * MAX_UTF8_BYTES_PER_CHAR));
  return bytes.subarray(0, utf8Encoder.encodeInto(value, bytes).written);
}

/** Returns the UTF-8 of a text that must not be cut. An error gives its size and not the text: it may be a token. */
export function wholeText(value: unknown, maxBytes: number, path: string): Uint8Array {
  const bytes = typeof value === "string" ? utf8Encoder.encode(value) : undefined;
  if (bytes && bytes.length <= maxBytes) return bytes;
  throw unfit(path, bytes ?? value, `a string of at most ${maxBytes} UTF-8 bytes`);
}

export function toBase64(bytes: Uint8Array): string {
  return btoa([...bytes].map((byte) => String.fromCharCode(byte)).join(""));
}

export function clamp(value: number, min: number, max: number): number {
  return Math.min(Math.max(value, min), max);
}
