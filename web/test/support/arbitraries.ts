import fc from "fast-check";
import type { Field, ValueType } from "../../src/client/schema.ts";

export const SEEDED = { seed: 20_261_226, numRuns: 500 };

const ranged = fc
  .tuple(fc.integer(), fc.oneof(fc.nat(3), fc.nat(2 ** 31 - 1), fc.constant(2 ** 32)))
  .map(([min, span]): ValueType => ({ type: "int", min, max: Math.min(min + span, 2 ** 31 - 1) }));

export const stepped = fc
  .tuple(fc.integer({ min: -1000, max: 1000 }), fc.nat(4000), fc.nat(6))
  .map(([min, span, decimals]) => ({ type: "number" as const, min, max: min + span, decimals }));

const leaf: fc.Arbitrary<ValueType> = fc.oneof(
  fc.constantFrom("bool", "int", "number", "tick", "ref").map((type) => ({ type })),
  ranged,
  stepped,
  fc.nat(8).map((last) => ({ type: "enum" as const, values: Array.from({ length: last + 1 }, (_, i) => `V${i}`) })),
  fc.constantFrom("string", "bytes").map((type) => ({ type, maxBytes: 200 })),
);

export function valueType(depth = 3): fc.Arbitrary<ValueType> {
  if (depth === 0) return leaf;
  const inner = valueType(depth - 1);
  return fc.oneof(
    { arbitrary: leaf, weight: 3 },
    inner.map((of): ValueType => ({ type: "list", of, maxItems: 4 })),
    fc.array(inner, { maxLength: 4 }).map((types): ValueType => {
      return { type: "record", fields: types.map((type, i): Field => ({ ...type, name: `f${i}` })) };
    }),
  );
}

/** Values that the type carries without loss. */
export function exactValue(type: ValueType): fc.Arbitrary<unknown> {
  switch (type.type) {
    case "bool":
      return fc.boolean();
    case "tick":
      return fc.integer();
    case "ref":
      return fc.nat();
    case "int":
      return fc.integer({ min: type.min ?? -(2 ** 31), max: type.max ?? 2 ** 31 - 1 });
    case "number": {
      const { min, max, decimals = 0 } = type;
      if (min === undefined || max === undefined) return fc.float({ noNaN: true, noDefaultInfinity: true });
      // Parsed from digits, so that the value is the one a person would write.
      const digits = fc.bigInt(BigInt(min * 10 ** decimals), BigInt(max * 10 ** decimals));
      return digits.map((whole) => Number(`${whole}e-${decimals}`));
    }
    case "enum":
      return fc.constantFrom(...type.values);
    case "string":
      return fc.string({ unit: "binary", maxLength: type.maxBytes / 4, size: "max" });
    case "bytes":
      return fc.uint8Array({ maxLength: type.maxBytes, size: "max" });
    case "list":
      return fc.array(exactValue(type.of), { maxLength: type.maxItems });
    case "record":
      return fc.record(Object.fromEntries(type.fields.map((field) => [field.name, exactValue(field)])));
  }
}
