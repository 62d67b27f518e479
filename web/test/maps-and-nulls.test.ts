import { expect, test } from "vitest";
import { motionOf } from "../src/client/blends.ts";
import { Body } from "../src/client/body.ts";
import { joinPayload } from "../src/client/catalog/session/payload.ts";
import { Draft, type DraftView } from "../src/client/draft.ts";
import { fitItems } from "../src/client/holds.ts";
import { Mirror } from "../src/client/mirror.ts";
import { BitWriter } from "../src/client/packed/bits.ts";
import { fieldsCodec } from "../src/client/packed/values.ts";
import { type Fields, OWN_PLAYER_KEY, PLAYER } from "../src/client/wire.ts";

function draftOf(fields: Fields) {
  const outline = { tickRate: 20, sendRate: 20, instance: [], player: [], owner: [], entities: [], commands: [] };
  const mirror = new Mirror(outline, false, false);
  mirror.add({ key: OWN_PLAYER_KEY, type: PLAYER, fields }, 0);
  const draft = new Draft(mirror);
  return (guess: (view: DraftView) => void) => {
    const effect = draft.run(guess, 1, []);
    draft.keep(effect);
    return effect.writes.get(OWN_PLAYER_KEY) ?? {};
  };
}

test("a guess writes into a copy of a map, and one that is only read counts as not written", () => {
  const hand = new Map([["__proto__", [1]]]);
  const run = draftOf({ hand });
  const cards = ({ me }: DraftView) => (me.hand as typeof hand).get("__proto__");
  expect(run(cards)).toEqual({});
  expect(run((view) => cards(view)?.push(2))).toEqual({ hand: new Map([["__proto__", [1, 2]]]) });
  expect(hand.get("__proto__")).toEqual([1]);
});

test("a later guess sees the null that an earlier one wrote", () => {
  const run = draftOf({ bid: { count: 2 }, seen: "" });
  run(({ me }) => (me.bid = null));
  expect(run(({ me }) => (me.seen = me.bid))).toEqual({ seen: null });
});

test("a field that is named like a member of every object can be left out, guessed at and blended", () => {
  const writer = new BitWriter();
  fieldsCodec([{ name: "valueOf", type: "list", holds: "nullable", maxItems: 1, of: { type: "int" } }], "v").write(
    writer,
    {},
  );
  expect([...writer.finish()]).toEqual([0]);

  const run = draftOf({ valueOf: 7, seen: 0 });
  const guess = ({ me }: DraftView) => Object.assign(me, { seen: 1 }, { seen: me.valueOf });
  expect([run(guess), run(guess)]).toEqual([{ seen: 7 }, { seen: 7 }]);

  const motion = motionOf([{ name: "valueOf", type: "number", as: "angle" }]);
  const [latest, sampled] = [new Body(PLAYER, motion, 20, false), new Body(PLAYER, motion, 20, true)];
  sampled.settle(latest.receive({ key: OWN_PLAYER_KEY, fields: { valueOf: 1 } }, 0), 0);
  sampled.aim(latest.receive({ key: OWN_PLAYER_KEY, fields: {} }, 2), 0, 2, 0);
  sampled.place(1);
  expect([latest.object.valueOf, sampled.object.valueOf]).toEqual([1, 1]);
});

test("zero, false and no text are not absent", () => {
  const items = [0, false, "", null, undefined].map((value) => fitItems("nullable", value, 1, "v"));
  expect(items).toEqual([[0], [false], [""], [], []]);
});

test.each([
  [new Set(["a"]), "an object"],
  [[["a", 1]], "an array of 1"],
  ["ab", '"ab"'],
  [null, "null"],
  [new Map([1, 2, 3].map((key) => [key, 0])), "a Map of 3"],
])("%o is refused as a map", (value, described) => {
  expect(() => fitItems("map", value, 2, "v")).toThrow(`v is ${described}. Pass a Map of at most 2 items.`);
});

test("a join's maps are JSON objects, whatever their keys", () => {
  const spell = (join: unknown) => new TextDecoder().decode(joinPayload(join));
  const inner = new Map<unknown, unknown>().set(-1, null).set("__proto__", Uint8Array.of(1)).set("\ud800", 0);
  expect(spell({ v: [inner] })).toBe('{"v":[{"-1":null,"__proto__":"AQ==","\ufffd":0}]}');
  expect(() => spell({ v: new Map(inner).set("-1", 1) })).toThrow(
    "join's v is a Map of 4. Pass a Map whose keys differ",
  );
});
