import { toBase64, unfit } from "../../fit.ts";
import { toUtf8 } from "../bytes.ts";
import { MAX_PAYLOAD_BYTES } from "../client-messages.ts";

const LONE_SURROGATE = /\p{Surrogate}/gu;

/** The join fields as HELLO carries them. A catalog doesn't declare them, so it is the server that checks each. */
export function joinPayload(join: unknown): Uint8Array {
  if (join === undefined) return new Uint8Array();
  if (typeof join !== "object" || join === null || Array.isArray(join)) throw unfit("join", join, "an object");
  const payload = toUtf8(JSON.stringify(join, spell));
  if (payload.length > MAX_PAYLOAD_BYTES) {
    throw new TypeError(`join is ${payload.length} bytes as JSON. The catalog wire has room for ${MAX_PAYLOAD_BYTES}.`);
  }
  return payload;
}

function spell(this: Record<string, unknown>, key: string, value: unknown): unknown {
  // By now `toJSON` has turned Node's Buffer into something else.
  const original = this[key];
  if (original instanceof Uint8Array) return toBase64(original);
  if (typeof value === "number" && !Number.isFinite(value)) throw unfit(`join's ${key}`, value, "a finite number");
  if (typeof value !== "object" || value === null || Array.isArray(value)) return wellFormed(value);
  const entries = value instanceof Map ? [...value] : Object.entries(value);
  const object = Object.fromEntries(entries.map(([name, each]) => [wellFormed(name), each]));
  if (Object.keys(object).length < entries.length)
    throw unfit(`join's ${key}`, value, "a Map whose keys differ as text");
  return object;
}

/** JSON can spell half of a surrogate pair, but UTF-8 can't. */
function wellFormed(value: unknown): unknown {
  return typeof value === "string" ? value.replace(LONE_SURROGATE, "\ufffd") : value;
}
