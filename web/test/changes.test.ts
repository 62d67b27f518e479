// What revision 2's changes and edits leave a page with.

import fc from "fast-check";
import { expect, test } from "vitest";
import { PackedWire } from "../src/client/packed/packed-wire.ts";
import { packedTables } from "../src/client/packed/tables.ts";
import type { ValueType } from "../src/client/schema.ts";
import type { Json } from "./catalog/support/vectors.ts";
import { exactValue, SEEDED, valueType } from "./support/arbitraries.ts";
import { schema } from "./support/arena.ts";
import { count, fromBits, signed } from "./support/codes.ts";
import { Frames } from "./support/frames.ts";

const digit: ValueType = { type: "int", min: 0, max: 9 };
const listOf = (of: ValueType, holds = ""): ValueType => ({ type: "list", of, maxItems: 1_000_000, holds });
const recordOf = (types: Record<string, ValueType>): ValueType => ({
  type: "record",
  fields: Object.entries(types).map(([name, type]) => ({ ...type, name })),
});

/** A viewer whose player has one field. `change` returns what the page is then given for it. */
function holding(type: ValueType, first: unknown) {
  const game = { ...schema, instance: [], player: [{ ...type, name: "field" }], owner: [] };
  const [wire, frames] = [new PackedWire(packedTables(game)), new Frames(game)];
  const { appear } = wire.readUpdate(frames.update({ appear: [{ type: "player", fields: { field: first } }] }));
  const read = (message: Uint8Array): Json => wire.readUpdate(message).changed[0]?.fields.field;
  const change = (field: unknown, kind = 2) =>
    read(frames.update({ changed: [{ netId: 1, fields: { field }, kind }] }));
  return { given: appear[0]?.fields.field as Json, change, read };
}

test("any run of values of any type is carried exactly, in any kinds", () => {
  const runs = valueType().chain((type) => {
    const step = fc.tuple(exactValue(type), fc.constantFrom(1, 2, 3));
    return fc.tuple(fc.constant(type), exactValue(type), fc.array(step, { maxLength: 6 }));
  });
  const property = fc.property(runs, ([type, first, steps]) => {
    let { given, change } = holding(type, first);
    for (const [value, kind] of steps) {
      given = change(value, kind) ?? given;
      expect(given).toEqual(value);
    }
  });
  fc.assert(property, SEEDED);
});

test("a page that sorts, splices or empties what it was given does not disturb the next edit", () => {
  const list = holding(listOf(digit), [3, 1, 2]);
  list.given.sort();
  list.change([3, 1, 2, 4]).splice(0, 2);
  expect(list.change([1, 2, 4])).toEqual([1, 2, 4]);

  const map = holding(listOf(recordOf({ key: digit, value: digit }), "map"), new Map([[1, 2]]));
  map.given.clear();
  expect(map.change(new Map([[1, 2]]).set(3, 4))).toEqual(new Map([[1, 2]]).set(3, 4));

  const record = holding(recordOf({ hand: listOf(digit), score: digit }), { hand: [2, 1], score: 0 });
  Object.assign(record.given, { score: 9 }).hand.sort();
  expect(record.change({ hand: [2, 1, 3], score: 0 })).toEqual({ hand: [2, 1, 3], score: 0 });
});

test("a record that changes is a new object, and the old one stays as it was", () => {
  const { given, change } = holding(recordOf({ inner: recordOf({ x: { type: "int" } }) }), { inner: { x: 1 } });
  const second = change({ inner: { x: 2 } });
  expect([given, second, change({ inner: { x: 3 } }, 0)]).toEqual([1, 2, 3].map((x) => ({ inner: { x } })));
});

test("an edit that repeats a large item does not copy it", () => {
  const large = Array(10_000).fill(7);
  const { read } = holding(listOf(listOf(digit)), [large, ...Array(99).fill([])]);
  const repeats = `1 ${signed(0)} ${count(0)} ${`1 ${signed(-1)} ${count(0)}`.repeat(99)}`;
  const items = read(fromBits(`010 1 1 1 1 0 010 10 1 ${signed(0)} ${repeats}`));
  expect([items.length, new Set(items).size, items[0]]).toEqual([100, 1, large]);
});
