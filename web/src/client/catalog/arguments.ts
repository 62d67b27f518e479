// Checks on what the page passes to a writer. Nothing wraps and nothing is cut: a value fits, or it is a TypeError.

import { describe, unfit } from "../fit.ts";

export const MAX_U16 = 0xffff;
export const MAX_U32 = 0xffffffff;

export function checkedInteger(value: unknown, min: number, max: number, path: string): number {
  if (typeof value === "number" && Number.isInteger(value) && value >= min && value <= max) return value;
  throw unfit(path, value, `an integer from ${min} to ${max}`);
}

export function checkedArray(value: unknown, minCount: number, maxCount: number, path: string): unknown[] {
  if (Array.isArray(value) && value.length >= minCount && value.length <= maxCount) return Array.from(value);
  throw unfit(path, value, `an array of ${span(minCount, maxCount)} items`);
}

export function checkedBytes(value: unknown, minBytes: number, maxBytes: number, path: string): Uint8Array {
  if (value instanceof Uint8Array && value.length >= minBytes && value.length <= maxBytes) return value;
  throw unfit(path, value, `a Uint8Array of ${span(minBytes, maxBytes)} bytes`);
}

/** A name from a catalog may be of any length and hold line breaks, so errors quote all but the plainest. */
export function label(name: string): string {
  return /^[\w.$-]{1,64}$/.test(name) ? name : describe(name);
}

function span(min: number, max: number): string {
  return min === max ? `${min}` : `${min} to ${max}`;
}
