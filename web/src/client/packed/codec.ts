import type { BitReader, BitWriter } from "./bits.ts";

/** How one type of value travels. */
export interface Codec<Value = unknown> {
  /** Its spelling in the text that the schema hash is taken of. */
  readonly hashText: string;
  read(reader: BitReader): Value;
  write(writer: BitWriter, value: unknown): void;
}

/** The error for a value that a codec can't write. */
export function unfit(path: string, value: unknown, wanted: string): TypeError {
  return new TypeError(`${path} is ${describe(value)}. Pass ${wanted}.`);
}

function describe(value: unknown): string {
  if (value === undefined) return "missing";
  if (typeof value === "string") return JSON.stringify(value);
  if (Array.isArray(value)) return `an array of ${value.length}`;
  if (value instanceof Uint8Array) return `${value.length} bytes`;
  return typeof value === "object" && value !== null ? "an object" : String(value);
}
