import { expect, test } from "vitest";
import { ByteReader, type ByteWriter } from "../../src/client/catalog/bytes.ts";
import { catalogHash, hashText } from "../../src/client/catalog/catalog.ts";
import { axesOf, type Codec, codecFor, velocityCodec } from "../../src/client/catalog/codecs.ts";
import { round } from "../../src/client/catalog/numbers.ts";
import { readCatalog } from "../../src/client/catalog/read-catalog.ts";
import { Section } from "../../src/client/catalog/section.ts";
import { typeOf } from "./support/catalogs.ts";
import { cutText, pageValue, pageValues, written } from "./support/server.ts";
import {
  bitsOf,
  bytesOf,
  doubleOf,
  flatBits,
  fromHex,
  handlerFor,
  type Json,
  linesOf,
  testEachLine,
  textOf,
  toHex,
  vectorFiles,
} from "./support/vectors.ts";

test("every vector file has a test", () => {
  const tested = ["catalogs", "codecs", "debug", "literals", "messages", "motion", "sections", "streams", "ticks"];
  const catalogs = linesOf("catalogs.jsonl").map(({ file }) => file);
  expect(new Set(vectorFiles)).toEqual(new Set(["README.md", ...catalogs, ...tested.map((name) => `${name}.jsonl`)]));
});

testEachLine("catalogs.jsonl", ({ file, byteCount, hash }) => {
  const bytes = bytesOf(file);
  expect(bytes).toHaveLength(byteCount);
  expect(hashText(catalogHash(bytes))).toBe(hash);
  expect(hashText(readCatalog(bytes).hash)).toBe(hash);
});

function codecOf({ codec, positionStep }: Json): Codec {
  if (!positionStep) return codecFor(typeOf(codec), "value");
  const steps: string[] = Array.isArray(positionStep) ? positionStep : Array(axesOf(codec.t)).fill(positionStep);
  const [min, max] = [steps.map(() => 0), steps.map((step) => doubleOf(step) * 256)];
  return velocityCodec(typeOf(codec), typeOf({ t: `pos${steps.length}`, bits: 8, min, max }), "value");
}

function readAll<Value>(bytes: Uint8Array, read: (reader: ByteReader) => Value, tick = 0): Value {
  const reader = new ByteReader(bytes, "the value", tick);
  const value = read(reader);
  reader.end();
  return value;
}

testEachLine("codecs.jsonl", (line) => {
  const codec = codecOf(line);
  for (const { input, text, bytes, wire, length, decoded, count } of line.cases) {
    const given = text ?? bytes ?? input?.map(doubleOf);
    const value = wire ? undefined : pageValue(typeOf(line.codec), given);
    const sent = wire ? fromHex(wire) : written((writer) => codec.write(writer, value));
    expect(sent).toHaveLength(length);
    const read = readAll(sent, codec.read, line.frameTick);
    if (decoded) expect(flatBits(read)).toEqual(decoded);
    else expect(read).toStrictEqual(value);
    if (count !== undefined) expect(read).toHaveLength(count);
  }
});

testEachLine("sections.jsonl", ({ fields, packBytes, cases }) => {
  const declared = fields.map(({ name, codec }: Json) => ({ name, type: typeOf(codec) }));
  const section = new Section(declared, "section");
  for (const { values, length } of cases) {
    const numbers = Object.fromEntries(Object.keys(values).map((name) => [name, doubleOf(values[name])]));
    const bytes = written((writer) => section.write(writer, pageValues(section, numbers)));
    expect(bytes).toHaveLength(length);
    let pack = 0n;
    for (const { name, bitOffset } of fields) {
      if (bitOffset >= 0) pack |= BigInt(numbers[name] as number) << BigInt(bitOffset);
    }
    expect(toHex(bytes.slice(0, packBytes).reverse())).toBe(pack.toString(16).padStart(2 * packBytes, "0"));
    const read = Object.entries(readAll(bytes, (reader) => section.read(reader)));
    expect(Object.fromEntries(read.map(([name, value]) => [name, bitsOf(Number(value))]))).toEqual(values);
  }
});

function primitive(write: (writer: ByteWriter, value: number) => void, read: (reader: ByteReader) => number) {
  return ({ value, wire }: Json) => {
    expect(toHex(written((writer) => write(writer, value)))).toBe(wire);
    expect(readAll(fromHex(wire), read)).toBe(value);
  };
}

/** One component's code. The codec is given the same value on each of its axes. */
function checkCode(example: Json): void {
  const { codec: declared, input, code, decoded, frameTick } = example;
  const codec = codecOf(example);
  const axes = axesOf(declared.t);
  const wire = written((writer) => {
    for (let axis = 0; axis < axes; axis++) writer.int(code, declared.bits ?? 16);
  });
  if (decoded) expect(flatBits(readAll(wire, codec.read, frameTick))).toEqual(Array(axes).fill(decoded));
  else {
    const value = pageValue(typeOf(declared), Array(axes).fill(doubleOf(input)));
    expect(written((writer) => codec.write(writer, value))).toEqual(wire);
  }
}

const LITERALS: Record<string, (example: Json) => void> = {
  varu: primitive(
    (writer, value) => writer.varu(value),
    (reader) => reader.varu(),
  ),
  vari: primitive(
    (writer, value) => writer.vari(value),
    (reader) => reader.vari(),
  ),
  i24: primitive(
    (writer, value) => writer.int(value, 24),
    (reader) => reader.signed(24),
  ),
  round: ({ input, result }) => expect(round(doubleOf(input))).toBe(result),
  codes: checkCode,
  "utf8-truncate": ({ text, maxBytes, result }) => expect(toHex(cutText(textOf(text), maxBytes))).toBe(result),
  "stream-framing"({ messages, wire }) {
    const stream = written((writer) => {
      for (const message of messages.map(fromHex)) {
        writer.int(message.length, 32);
        writer.raw(message);
      }
    });
    expect(toHex(stream)).toBe(wire);
    const read = readAll(stream, (reader) => reader.repeat(messages.length, () => reader.raw(reader.unsigned(32))));
    expect(read.map(toHex)).toEqual(messages);
  },
};

testEachLine("literals.jsonl", ({ name, cases }) => {
  for (const example of cases) handlerFor(name, LITERALS)(example);
});
