import { readdirSync, readFileSync } from "node:fs";
import type { Schema, ValueType } from "../../src/client/schema.ts";
import type { Fields } from "../../src/client/wire.ts";
import { fromHex, type Said } from "./frames.ts";

export interface Stream {
  schema: Schema;
  hash: string;
  hello: { join: Fields; hex: string };
  welcome: { instance: number; hex: string };
  commands: { name: string; params: Fields; hex: string }[];
  updates: (Required<Said> & {
    hex: string;
    after: { tick: number; ack: number; objects: { type: string; fields: Fields }[] };
  })[];
}

const folder = new URL("../../../vectors/packed/", import.meta.url);
const text = (file: string) => readFileSync(new URL(file, folder), "utf8");

export const values: { field: ValueType; input: number; bits: string; decoded: number }[] = JSON.parse(
  text("values.json"),
);

export const streams = readdirSync(folder)
  .filter((file) => file.endsWith(".json") && file !== "values.json")
  .map((file) => ({ file, ...readStream(text(file)) }));

/** Turns the hex of each `bytes` field into bytes. */
function readStream(json: string): Stream {
  const bytesFields = new Set<string>();
  JSON.parse(json, (_, value) => {
    if (value?.type === "bytes") bytesFields.add(value.name);
    return value;
  });
  return JSON.parse(json, (key, value) => (bytesFields.has(key) ? fromHex(value) : value));
}
