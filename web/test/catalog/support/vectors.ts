import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import type { Catalog } from "../../../src/client/catalog/catalog.ts";
import { readCatalog } from "../../../src/client/catalog/read-catalog.ts";

// biome-ignore lint/suspicious/noExplicitAny: vectors, and catalogs that are broken on purpose, have no fixed shape
export type Json = any;

const folder = new URL("../../../../vectors/catalog/", import.meta.url);

export const vectorFiles = readdirSync(folder);
export const bytesOf = (file: string) => Uint8Array.from(readFileSync(new URL(file, folder)));
export const catalogNamed = (name: string): Catalog => readCatalog(bytesOf(`${name}.bin`));

export function linesOf(file: string): Json[] {
  const lines = readFileSync(new URL(file, folder), "utf8").trim().split("\n");
  return lines.map((line) => JSON.parse(line));
}

/** Makes a test of each line. It fails if `check` doesn't read one of the line's keys, or one of a case's. */
export function testEachLine(file: string, check: (line: Json) => void): void {
  test.each(linesOf(file))(`${file}: $name`, ({ name, commit, hashCommit, path, ...line }) => {
    const unread = new Set<string>();
    const watch = (object: Json, prefix: string) => {
      for (const key of Object.keys(object)) if (key !== "name") unread.add(prefix + key);
      return new Proxy(object, {
        get(target, key) {
          unread.delete(prefix + String(key));
          return target[key];
        },
      });
    };
    if (line.cases) line.cases = line.cases.map((each: Json, i: number) => watch(each, `cases[${i}].`));
    check(watch({ name, ...line }, ""));
    expect([...unread]).toEqual([]);
    expect.hasAssertions();
  });
}

/** Picks what handles a kind of vector, and fails the test if nothing does. */
export function handlerFor<Handler>(kind: string | number, handlers: Record<string, Handler>): Handler {
  expect(Object.keys(handlers)).toContain(String(kind));
  return handlers[kind] as Handler;
}

export const toHex = (bytes: Uint8Array | string) => Buffer.from(bytes).toString("hex");
export const fromHex = (hex: string) => Uint8Array.from(Buffer.from(hex.replace(/\s/g, ""), "hex"));
export const textOf = (hex: string) => Buffer.from(hex, "hex").toString();
export const doubleOf = (bits: string) => (bits === "nan" ? Number.NaN : Buffer.from(bits, "hex").readDoubleBE());

export function bitsOf(value: number): string {
  const bytes = Buffer.alloc(8);
  bytes.writeDoubleBE(value);
  return Number.isNaN(value) ? "nan" : bytes.toString("hex");
}

/** A number, a bool, a vector or a list, as the vectors spell it. */
export const flatBits = (value: unknown) => [value].flat(2).map((each) => bitsOf(Number(each)));
