import { expect } from "vitest";
import { Place } from "../../../src/client/catalog/place.ts";
import { readCatalog } from "../../../src/client/catalog/read-catalog.ts";
import { readCodecType } from "../../../src/client/catalog/read-codec.ts";
import { bytesOf, catalogNamed, type Json } from "./vectors.ts";

/** The protocol's own example, with one archetype. */
export const DEMO_TEXT =
  '{"protocol":{"major":2,"minor":0},"app":{"name":"Demo","revision":1},"tick":{"periodUs":50000,"pingHz":4},' +
  '"limits":{"frameBytes":262144,"clientMessageBytes":1024,"resumeGraceMs":0},"sessionKinds":[],"archetypes":[' +
  '{"idx":0,"name":"Ship","groups":["main"],"position":{"kind":"motion","model":"linear","pos":{"t":"pos2","bits":16,' +
  '"min":[0,0],"max":[1024,1024]},"vel":{"t":"vel2","bits":16,"quantaDiv":16}},"fields":[{"name":"team","codec":' +
  '{"t":"u8"},"onEnter":true},{"name":"lit","codec":{"t":"bool"},"group":"main"},{"name":"mode","codec":{"t":"bits",' +
  '"n":3},"group":"main"},{"name":"hp","codec":{"t":"unorm","bits":8},"group":"main"}]}],"enums":{},"events":[],' +
  '"commands":[],"grids":[],"metrics":[]}';

export const catalogOfText = (text: string) => readCatalog(Buffer.from(text), 1n);
export const catalogOf = (json: Json) => catalogOfText(JSON.stringify(json));
export const sinkText = Buffer.from(bytesOf("catalog-kitchen-sink.bin")).toString();

/** Beacon is static, Buoy is blended, Drone is linear in 3D and has owner fields, and Ledger has no position. */
export const sink = catalogNamed("catalog-kitchen-sink");
export const demo = readCatalog(Buffer.from(DEMO_TEXT));

export const typeOf = (codec: Json) => readCodecType(new Place(codec, "codec"), 262_144);

export function protocolError(reason: string, code = 1007) {
  return expect.objectContaining({ code, message: expect.stringContaining(reason) });
}
