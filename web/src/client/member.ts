import type { Fields } from "./wire.ts";

/** A field that may be missing. It may be named `valueOf` or `constructor`, which every object would seem to have. */
export function member(fields: Fields | undefined, name: string): unknown {
  const value = fields?.[name];
  return typeof value === "function" && name in Object.prototype ? undefined : value;
}
