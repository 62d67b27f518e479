import { readdirSync, readFileSync } from "node:fs";
import type { Schema, ValueType } from "../../src/client/schema.ts";
import type { Fields } from "../../src/client/wire.ts";
import type { Json } from "../catalog/support/vectors.ts";
import { fromHex, type Said } from "./frames.ts";

export interface Stream {
  schema: Schema;
  hash: string;
  hello: { join: Fields; hex: string };
  welcome: { instance: number; hex: string };
  commands: { name: string; params: Fields; hex: string }[];
  updates: (Required<Omit<Said, "k">> & {
    hex: string;
    after: { tick: number; ack: number; objects: { type: string; fields: Fields }[] };
  })[];
}

const folder = new URL("../../../vectors/packed2/", import.meta.url);
const text = (file: string) => readFileSync(new URL(file, folder), "utf8");

/** Whole values are the same in both revisions. */
export const values: { field: ValueType; input: number; bits: string; decoded: number }[] = JSON.parse(
  text("../packed/values.json"),
);

export const bad: { schema: Schema; cases: { name: string; before: string[]; hex: string }[] } = JSON.parse(
  text("bad.json"),
);

export const streams = readdirSync(folder)
  .filter((file) => file.endsWith(".json") && file !== "bad.json")
  .map((file) => ({ file, ...readStream(text(file)) }));

/** Turns each value into what a page has for it. The vectors have no two fields of one name that differ in that. */
function readStream(json: string): Stream {
  const forms = new Map<string, string>();
  const { schema, ...messages } = JSON.parse(json);
  JSON.stringify(schema, (_, value) => {
    if (value?.name && (value.type === "bytes" || value.holds)) forms.set(value.name, value.holds ?? value.type);
    return value;
  });
  const revive = (name: string, value: Json) => {
    if (forms.get(name) === "bytes") return fromHex(value);
    if (forms.get(name) === "map") return new Map(value.map((pair: Fields) => [pair.key, pair.value]));
    return forms.get(name) === "nullable" && Array.isArray(value) ? (value[0] ?? null) : value;
  };
  return { schema, ...JSON.parse(JSON.stringify(messages), revive) };
}
