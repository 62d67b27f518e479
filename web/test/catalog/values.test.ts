import fc from "fast-check";
import { expect, test } from "vitest";
import { ByteReader } from "../../src/client/catalog/bytes.ts";
import { codecFor } from "../../src/client/catalog/codecs.ts";
import { f16 } from "../../src/client/catalog/numbers.ts";
import { Section } from "../../src/client/catalog/section.ts";
import { SEEDED } from "../support/arbitraries.ts";
import { protocolError, typeOf } from "./support/catalogs.ts";
import { written } from "./support/server.ts";
import { bitsOf, doubleOf, fromHex, toHex } from "./support/vectors.ts";

const write = (codec: object, value: unknown) => written((writer) => codecFor(typeOf(codec), "v").write(writer, value));
const read = (codec: object, bytes: Uint8Array) => codecFor(typeOf(codec), "v").read(new ByteReader(bytes, "v"));
const nudged = (value: number, ulps: bigint) => doubleOf((BigInt(`0x${bitsOf(value)}`) + ulps).toString(16));

test("every f16 keeps its code, a tie goes to the even one, and one ulp either side goes to the nearer", () => {
  const wrong = [];
  for (let code = 0; code < 0x7c00; code++) {
    const value = f16.decode(code);
    const tie = (value + (code === 0x7bff ? 65_536 : f16.decode(code + 1))) / 2;
    const codes = [value, -value, nudged(tie, -1n), tie, nudged(tie, 1n)].map(f16.encode);
    if (`${codes}` !== `${[code, code | 0x8000, code, code + (code & 1), code + 1]}`) wrong.push(code);
  }
  expect(wrong).toEqual([]);
});

test.each<[object, unknown, string]>([
  [{ t: "f32" }, doubleOf("fff8000000000001"), "0000c07f"],
  [{ t: "f32" }, 1e39, "0000807f"],
  [{ t: "f16" }, -Number.MIN_VALUE, "0080"],
  [{ t: "unorm", bits: 32 }, 1, "ffffffff"],
  [{ t: "snorm", bits: 32 }, Number.NEGATIVE_INFINITY, "01000080"],
  [{ t: "angle", bits: 32 }, Math.PI, "00000080"],
  [{ t: "angle", bits: 8 }, Number.POSITIVE_INFINITY, "00"],
  [{ t: "vec2", bits: 24, scale: 1 }, [-2.5, 2.5], "fdffff030000"],
  [{ t: "quat3" }, [0, 0, 0, 0], "03000000"],
  [{ t: "quat3" }, [1e200, 0, 0, 0], "03000000"],
  [{ t: "quat3" }, [0, 0, -1, 1], "02004080"],
  [{ t: "str", maxBytes: 4 }, "\ufeffa", "04efbbbf61"],
])("%j writes %j as %s", (codec, value, hex) => {
  expect(toHex(write(codec, value))).toBe(hex);
});

test("a leading U+FEFF is content", () => {
  expect(read({ t: "str", maxBytes: 4 }, fromHex("04efbbbf61"))).toBe("\ufeffa");
});

test("any NaN is read as the plain one", () => {
  const values = [read({ t: "f32" }, fromHex("0100c0ff")), read({ t: "f16" }, fromHex("01fe"))] as number[];
  expect([...new BigUint64Array(Float64Array.from(values).buffer)]).toEqual(Array(2).fill(0x7ff8000000000000n));
});

test("a quantized value that was read is written as the same bytes", () => {
  const codecs = [8, 16, 24, 32].flatMap((bits) => [
    { t: "quant", bits, min: [-0.3], max: [1000.1] },
    { t: "pos3", bits, min: [-1, 0, 5], max: [1, 7, 1e6] },
    { t: "vec3", bits, scale: 0.001 },
    ...["unorm", "snorm", "angle"].map((t) => ({ t, bits })),
  ]);
  // An odd byte keeps out the lowest signed code, which is read as the one above it.
  const oddBytes = fc.uint8Array({ minLength: 12, maxLength: 12 }).map((bytes) => bytes.map((byte) => byte | 1));
  const property = fc.property(fc.constantFrom(...codecs), oddBytes, (codec, bytes) => {
    const again = write(codec, read(codec, bytes));
    expect(again).toEqual(bytes.subarray(0, again.length));
  });
  fc.assert(property, SEEDED);
});

test("packed fields of any widths lie end to end, lowest bit first", () => {
  const field = fc.tuple(fc.integer({ min: 1, max: 24 }), fc.nat()).map(([n, raw]) => ({ n, value: raw % 2 ** n }));
  const property = fc.property(fc.array(field), (fields) => {
    const declared = fields.map(({ n }, i) => ({ name: `f${i}`, type: typeOf({ t: "bits", n }) }));
    const section = new Section(
      declared.map((each) => ({ ...each, enumNames: undefined, json: {} })),
      "section",
    );
    const values = Object.fromEntries(fields.map(({ value }, i) => [`f${i}`, value]));
    const bytes = written((writer) => section.write(writer, values));
    const lowFirst = (value: number, n: number) => [...value.toString(2).padStart(n, "0")].reverse().join("");
    const bits = fields.map(({ n, value }) => lowFirst(value, n)).join("");
    expect([...bytes].map((byte) => lowFirst(byte, 8)).join("")).toBe(bits.padEnd(8 * Math.ceil(bits.length / 8), "0"));
    expect(section.read(new ByteReader(bytes, "section"))).toEqual(values);
  });
  fc.assert(property, SEEDED);
});

const pair = { t: "list", of: { t: "u8" }, minCount: 2, maxCount: 2 };

test.each<[object, unknown, string]>([
  [{ t: "u8" }, 256, "v is 256. Pass an integer from 0 to 255."],
  [{ t: "u8" }, 0.5, "v is 0.5"],
  [{ t: "i16" }, -32_769, "from -32768 to 32767"],
  [{ t: "i32" }, 2 ** 31, "to 2147483647"],
  [{ t: "varu" }, -1, "from 0 to 4294967295"],
  [{ t: "vari" }, Number.NaN, "v is NaN"],
  [{ t: "f16" }, "1", 'v is "1". Pass a number.'],
  [{ t: "vec2", bits: 8, scale: 1 }, [1], "v is an array of 1. Pass an array of 2 items."],
  [{ t: "quat3" }, Array(4), "v[0] is missing"],
  [{ t: "str", maxBytes: 3 }, "éé", "v is 4 bytes"],
  [{ t: "blob", maxBytes: 1 }, new Uint8Array(2), "a Uint8Array of 0 to 1 bytes"],
  [{ t: "bytes", n: 2 }, new Uint8Array(1), "a Uint8Array of 2 bytes"],
  [pair, [1], "an array of 2 items"],
  [pair, [1, 300], "v[] is 300"],
])("%j doesn't write %j", (codec, value, reason) => {
  expect(() => write(codec, value)).toThrow(reason);
});

test.each<[object, string, string]>([
  [{ t: "varu" }, "8080808010", "more than 32 bits"],
  [{ t: "varu" }, "808080808000", "more than 32 bits"],
  [{ t: "str", maxBytes: 8 }, "02c080", "not valid UTF-8"],
  [{ t: "str", maxBytes: 8 }, "03eda080", "not valid UTF-8"],
  [{ t: "blob", maxBytes: 1 }, "020000", "over its cap of 1"],
  [pair, "0100", "v has length 1, under its least of 2"],
  [{ t: "later", fixedBytes: 3 }, "0000", "cut short"],
])("%j refuses %s: %s", (codec, hex, reason) => {
  expect(() => read(codec, fromHex(hex))).toThrow(protocolError(reason));
});
