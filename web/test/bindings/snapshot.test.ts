import fc from "fast-check";
import { expect, test } from "vitest";
import { snapshot } from "../../src/store/snapshot.ts";

const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(0, 1, Number.NaN, "", "a", null, undefined, true),
    fc.uint8Array({ maxLength: 2, max: 1 }),
    fc.array(tie("value"), { maxLength: 3 }),
    fc.dictionary(fc.constantFrom("id", "a", "b"), tie("value"), { noNullPrototype: true }),
    fc.array(fc.tuple(tie("value"), tie("value")), { maxLength: 2 }).map((entries) => new Map(entries)),
    fc.array(tie("value"), { maxLength: 2 }).map((items) => new Set(items)),
  ),
}));

test("a snapshot has its value's content whatever came before, and is reused for the same content", () => {
  fc.assert(
    fc.property(value, value, (earlier, later) => {
      const before = snapshot(earlier);
      const after = snapshot(later, before);
      expect(after).toStrictEqual(later);
      expect(before).toStrictEqual(earlier);
      expect(snapshot(structuredClone(later), after)).toBe(after);
    }),
    { seed: 5, numRuns: 1000 },
  );
});

const hand = () => ({
  dice: [1, 2],
  code: Uint8Array.of(7),
  bids: new Map([
    [1, { n: 2 }],
    [2, { n: 3 }],
  ]),
});

test.each([
  ["dice", (live) => live.dice.push(3)],
  ["code", (live) => live.code.fill(8)],
  ["bids", (live) => live.bids.get(1).n++],
  ["bids", (live) => live.bids.delete(1)],
  ["bids", (live) => (live.bids = new Map([...live.bids].reverse()))],
])("a write to %s in place makes only that part new", (changed, write) => {
  const live = hand();
  const before = snapshot(live);
  write(live);
  const after = snapshot(live, before);
  expect(before).toEqual(hand());
  expect(Object.keys(after).filter((name) => after[name] !== before[name])).toEqual([changed]);
  expect(after.bids.get(2)).toBe(before.bids.get(2));
});

test("items that have moved are found again by their ids", () => {
  const before = snapshot([{ id: 1 }, { id: 2, dice: [6], bid: 0 }, { id: 3 }]);
  const after = snapshot([{ id: 3 }, { id: 2, dice: [6], bid: 1 }], before);
  expect(after[0]).toBe(before[2]);
  expect(after[1].dice).toBe(before[1].dice);
});

test("a snapshot is frozen all the way down, and its value is not", () => {
  const live = hand();
  const frozen = ({ dice, bids }) => [dice, bids.get(1)].map(Object.isFrozen);
  expect([frozen(snapshot(live)), frozen(live)]).toEqual([
    [true, true],
    [false, false],
  ]);
});

test("a field named __proto__ stays a field", () => {
  const copied = snapshot(JSON.parse('{"__proto__": {"admin": true}}'));
  expect([copied.admin, Object.keys(copied)]).toEqual([undefined, ["__proto__"]]);
});
