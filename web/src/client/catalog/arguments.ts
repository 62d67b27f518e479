// Checks on what the page passes to a writer. Nothing wraps and nothing is cut: a value fits, or it is a TypeError.

import { toUtf8 } from "./bytes.ts";

export const MAX_U16 = 0xffff;
export const MAX_U32 = 0xffffffff;

/** The error for a value that can't be written. */
export function unfit(path: string, value: unknown, wanted: string): TypeError {
  return new TypeError(`${path} is ${describe(value)}. Pass ${wanted}.`);
}

export function checkedInteger(value: unknown, min: number, max: number, path: string): number {
  if (typeof value === "number" && Number.isInteger(value) && value >= min && value <= max) return value;
  throw unfit(path, value, `an integer from ${min} to ${max}`);
}

export function checkedNumber(value: unknown, path: string): number {
  if (typeof value === "number") return value;
  throw unfit(path, value, "a number");
}

export function checkedArray(value: unknown, minCount: number, maxCount: number, path: string): unknown[] {
  if (Array.isArray(value) && value.length >= minCount && value.length <= maxCount) return Array.from(value);
  throw unfit(path, value, `an array of ${span(minCount, maxCount)} items`);
}

export function checkedBytes(value: unknown, minBytes: number, maxBytes: number, path: string): Uint8Array {
  if (value instanceof Uint8Array && value.length >= minBytes && value.length <= maxBytes) return value;
  throw unfit(path, value, `a Uint8Array of ${span(minBytes, maxBytes)} bytes`);
}

/** Returns the text's UTF-8. An error gives the size of a text that is too long, and not the text: it may be a token. */
export function checkedText(value: unknown, maxBytes: number, path: string): Uint8Array {
  const bytes = typeof value === "string" ? toUtf8(value) : undefined;
  if (bytes && bytes.length <= maxBytes) return bytes;
  throw unfit(path, bytes ?? value, `a string of at most ${maxBytes} UTF-8 bytes`);
}

/** A value in a few words, for an error. */
export function describe(value: unknown): string {
  if (value === undefined) return "missing";
  if (typeof value === "string") return JSON.stringify(shortened(value));
  if (Array.isArray(value)) return `an array of ${value.length}`;
  if (value instanceof Uint8Array) return `${value.length} bytes`;
  if (typeof value === "function") return "a function";
  return typeof value === "object" && value !== null ? "an object" : String(value);
}

/** A name from a catalog may be of any length and hold line breaks, so errors quote all but the plainest. */
export function label(name: string): string {
  return /^[\w.$-]{1,64}$/.test(name) ? name : describe(name);
}

function shortened(text: string): string {
  return text.length > 64 ? `${text.slice(0, 64)}…` : text;
}

function span(min: number, max: number): string {
  return min === max ? `${min}` : `${min} to ${max}`;
}
