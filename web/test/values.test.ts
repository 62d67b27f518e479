import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { BitReader, BitWriter, width } from "../src/client/packed/bits.ts";
import { readValue } from "../src/client/packed/codec.ts";
import { codecFor } from "../src/client/packed/values.ts";
import type { Field, ValueType } from "../src/client/schema.ts";
import { exactValue, SEEDED, stepped, valueType } from "./support/arbitraries.ts";
import { toBits } from "./support/codes.ts";

function carried(type: ValueType, value: unknown): unknown {
  const codec = codecFor(type, "param");
  const writer = new BitWriter();
  codec.write(writer, value);
  const reader = new BitReader(writer.finish());
  const read = readValue(codec, reader);
  expect(reader.atPadding()).toBe(true);
  return read;
}

describe("bits", () => {
  test("a width is ceil(log2 n), on both sides of each power of two", () => {
    expect([0, 1, 2].map(width)).toEqual([0, 0, 1]);
    for (let bits = 2; bits <= 32; bits++) expect([2 ** (bits - 1) + 1, 2 ** bits].map(width)).toEqual([bits, bits]);
  });

  test("runs of any widths are written high bit first, and read back", () => {
    const run = fc
      .nat(32)
      .chain((bits) => fc.tuple(fc.bigInt(0n, 2n ** BigInt(bits) - 1n).map(Number), fc.constant(bits)));
    const property = fc.property(fc.array(run), (runs) => {
      const writer = new BitWriter();
      for (const [value, bits] of runs) writer.bits(value, bits);
      expect(toBits(writer)).toBe(runs.map(([value, bits]) => (2 ** bits + value).toString(2).slice(1)).join(""));
      const reader = new BitReader(writer.finish());
      expect(runs.map(([, bits]) => reader.bits(bits))).toEqual(runs.map(([value]) => value));
      expect(reader.atPadding()).toBe(true);
    });
    fc.assert(property, SEEDED);
  });

  test("a short takes a byte for each seven bits, at any offset", () => {
    const property = fc.property(fc.nat(), fc.nat(30), fc.nat(7), (large, shift, offset) => {
      const value = large >>> shift;
      const writer = new BitWriter();
      writer.bits(0, offset);
      writer.short(value);
      expect(writer.lengthBits - offset).toBe(8 * Math.ceil(value.toString(2).length / 7));
      const reader = new BitReader(writer.finish());
      expect([reader.bits(offset), reader.short()]).toEqual([0, value]);
    });
    fc.assert(property, SEEDED);
  });
});

describe("values", () => {
  test("a value of any type and nesting comes back as it went", () => {
    const typed = valueType().chain((type) => fc.tuple(fc.constant(type), exactValue(type)));
    fc.assert(
      fc.property(typed, ([type, value]) => void expect(carried(type, value)).toEqual(value)),
      SEEDED,
    );
  });

  test("a number comes back within half a step of its clamped self, and NaN as the least", () => {
    const property = fc.property(
      stepped,
      fc.oneof(
        fc.double(),
        fc.nat(6e8).map((n) => n / 1e5 - 1000),
      ),
      (type, value) => {
        const clamped = Number.isNaN(value) ? type.min : Math.min(Math.max(value, type.min), type.max);
        expect(Math.abs((carried(type, value) as number) - clamped)).toBeLessThan(0.5001 * 10 ** -type.decimals);
      },
    );
    fc.assert(property, SEEDED);
  });

  test("text is cut to the most whole code points that fit", () => {
    const property = fc.property(fc.string({ unit: "binary" }), fc.nat(30), (text, maxBytes) => {
      const points = [...text];
      while (Buffer.byteLength(points.join("")) > maxBytes) points.pop();
      expect(carried({ type: "string", maxBytes }, text)).toBe(points.join(""));
    });
    fc.assert(property, SEEDED);
  });

  test("half of a surrogate pair travels as the replacement character", () => {
    expect(carried({ type: "string", maxBytes: 8 }, "a\ud83d")).toBe("a\ufffd");
  });

  test("an angle wraps where another number is clamped", () => {
    const turn = { type: "number", min: 0, max: 6.2832, decimals: 3 } as const;
    const fields: Field[] = [
      { ...turn, name: "aim", as: "angle" },
      { name: "laps", as: "angle", type: "list", of: turn, maxItems: 1 },
      { ...turn, name: "plain" },
    ];
    expect(carried({ type: "record", fields }, { aim: -Math.PI / 2, laps: [2000 * Math.PI + 1], plain: -1 })).toEqual({
      aim: 4.712,
      laps: [1],
      plain: 0,
    });
  });

  test("a tick from sample() is rounded", () => {
    expect(carried({ type: "tick" }, 41.6)).toBe(42);
  });

  test.each<[ValueType, unknown, string]>([
    [{ type: "bool" }, 1, "param is 1. Pass true or false."],
    [{ type: "int" }, 1.5, "param is 1.5. Pass a whole number."],
    [{ type: "int", min: 0, max: 9 }, Number.NaN, "param is NaN. Pass a whole number."],
    [{ type: "number", min: 0, max: 1, decimals: 1 }, "1", 'param is "1". Pass a number.'],
    [{ type: "number" }, 1e39, "param is 1e+39. Pass a finite 32-bit float."],
    [{ type: "tick" }, 2 ** 31, "param is 2147483648. Pass a tick, such as view.tick."],
    [{ type: "ref" }, {}, "param is an object. Pass an object's id, or 0 for none."],
    [{ type: "enum", values: ["A", "B"] }, "a", 'param is "a". Pass one of A, B.'],
    [{ type: "string", maxBytes: 4 }, null, "param is null. Pass a string."],
    [{ type: "bytes", maxBytes: 1 }, new Uint8Array(2), "param is 2 bytes. Pass a Uint8Array of at most 1 bytes."],
    [{ type: "list", of: { type: "int" }, maxItems: 1 }, [1, 2], "param is an array of 2. Pass an array of at most"],
    [{ type: "list", of: { type: "int" }, maxItems: 1 }, ["1"], 'param[] is "1". Pass a whole number.'],
    [{ type: "record", fields: [{ name: "on", type: "bool" }] }, {}, "param.on is missing. Pass true or false."],
  ])("%j refuses %o, and says what to pass", (type, value, message) => {
    expect(() => carried(type, value)).toThrow(message);
  });
});
