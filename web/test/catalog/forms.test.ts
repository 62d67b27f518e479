import { expect, test, vi } from "vitest";
import { pass, useVirtualTime } from "../support/arena.ts";
import { arena, entities, events, field, firstFrame, START, seated, state } from "./support/game.ts";
import { type Json, toHex } from "./support/vectors.ts";

useVirtualTime();

const range = (min: number, max: number, decimals?: number) => ({ tickwire: { min, max, decimals } });
const tenths = { t: "quant", bits: 8, min: [-1], max: [24.6] };
const tick = { tickwire: { tick: true } };
const turn = { smoothing: "angle", ...range(0, 6.283, 3) };
const listOf = (name: string, ...items: Json[]) =>
  field(name, { t: "blob", maxBytes: 99 }, { tickwire: { maxCount: 3, items } });
const holding = (holds: string, name: string, ...items: Json[]) =>
  field(name, { t: "blob", maxBytes: 99 }, { tickwire: { holds, maxCount: holds === "map" ? 2 : 1, items } });
const one = (codec: Json, more?: Json) => [field("v", codec, more)];

const TYPES = {
  bool: one({ t: "bool" }),
  int: one({ t: "u8" }, range(3, 9)),
  wide: one({ t: "i32" }),
  number: one(tenths, range(-1, 5, 1)),
  float: one({ t: "f32" }),
  half: one({ t: "f16" }),
  fixed: one({ t: "bytes", n: 3 }),
  angle: one({ t: "angle", bits: 16 }, turn),
  enum: one({ t: "bits", n: 2 }, { enum: "Phase" }),
  text: one({ t: "str", maxBytes: 4 }),
  bytes: one({ t: "blob", maxBytes: 2 }),
  tick: one({ t: "u32" }, tick),
  ref: one({ t: "entityRef" }),
  vec: one({ t: "vec2", bits: 16, scale: 0.01 }, range(-2, 2, 2)),
  pos: one({ t: "pos3", bits: 8, min: [0, 0, 0], max: [25.6, 25.6, 25.6] }, range(0, 9, 1)),
  quat: one({ t: "quat3" }),
  record: [field("v.on", { t: "bool" }), field("v.in.at", { t: "u32" }, tick), field("v.n", { t: "u8" })],
  lists: [
    listOf(
      "v",
      listOf("item", field("item.phase", { t: "bits", n: 1 }, { enum: "Phase" }), field("item.at", { t: "u32" }, tick)),
    ),
  ],
  shortTick: one({ t: "tickLo" }, tick),
  list: one({ t: "list", of: tenths, maxCount: 3 }, range(-1, 5, 1)),
  maybe: one({ t: "list", of: { t: "u32" }, maxCount: 1 }, { tickwire: { tick: true, holds: "nullable" } }),
  map: [
    holding(
      "map",
      "v",
      field("item.key", { t: "u8" }),
      holding("nullable", "item.value", field("item", { t: "bool" })),
    ),
  ],
  hollowMap: [holding("map", "v", field("item.key", { t: "str", maxBytes: 9 }))],
  ticks: one({ t: "list", of: { t: "u32" }, maxCount: 3 }, tick),
};
type Type = keyof typeof TYPES;

/** A game with a command, an event and, where the protocol allows it, an entity that have these fields. */
async function gameOf(fields: Json[]) {
  const game = arena();
  game.commands.put = game.events.Got = fields;
  if (fields[0].codec.t !== "list")
    game.archetypes.Box = { fields: fields.map((each) => ({ ...each, group: "main" })) };
  return seated(firstFrame(), { game });
}

/** The scripted server takes text and bytes as hex, and a list flat. */
function asVector(value: Json): Json {
  return typeof value === "string" || value instanceof Uint8Array
    ? toHex(value)
    : Array.isArray(value)
      ? value
      : Number(value);
}

const nested = [[{ phase: "PLAYING", at: -2 }], []];
const votes = new Map<number, unknown>().set(7, null).set(8, false);
const halves = { x: 0.5, y: -0.5, z: 0.5, w: 0.5 };
const nearly = (value: Json) =>
  Object.fromEntries(Object.keys(value).map((key) => [key, expect.closeTo(value[key], 2)]));

test.each<[Type, Json, Json, Json?]>([
  ["bool", true, true],
  ["bool", undefined, false],
  ["int", 99, 9, { v: 9 }],
  ["int", undefined, 3],
  ["wide", -(2 ** 40), -(2 ** 31)],
  ["number", 0.26, 0.3],
  ["number", 1e9, 5],
  ["float", 0.1, Math.fround(0.1)],
  ["half", -1e9, -65_504],
  ["fixed", Uint8Array.of(1), Uint8Array.of(1, 0, 0)],
  ["angle", -1, 5.283],
  ["angle", 0, 0],
  ["enum", "PLAYING", "PLAYING", { v: 1 }],
  ["enum", undefined, "LOBBY"],
  ["text", "abcé", "abc"],
  ["bytes", Uint8Array.of(1, 2), Uint8Array.of(1, 2)],
  ["bytes", undefined, new Uint8Array()],
  ["tick", 11.6, 12, { v: START + 12 }],
  ["tick", -START - 1, -START - 1, { v: 2 ** 32 - 1 }],
  ["shortTick", -2, -2, { v: START - 2 }],
  ["shortTick", 500, 3, { v: START + 3 }],
  ["ref", 5, 5],
  ["vec", { x: 0.07, y: -9 }, { x: 0.07, y: -2 }],
  ["pos", { x: 0.3, y: 99 }, { x: 0.3, y: 9, z: 0 }],
  ["quat", halves, nearly(halves)],
  ["quat", undefined, { x: 0, y: 0, z: 0, w: 1 }],
  ["record", { on: true, in: { at: 1 }, old: 1 }, { on: true, in: { at: 1 }, n: 0 }, { "v.in.at": START + 1 }],
  ["lists", nested, nested, { v: Uint8Array.of(2, 6, 1, 1, 0xe6, 3, 0, 0, 1, 0) }],
  ["lists", undefined, []],
  ["list", [0.31, 7], [0.3, 5]],
  ["maybe", 0, 0, { v: [START] }],
  ["maybe", null, null, { v: [] }],
  ["maybe", undefined, null],
  ["map", votes, votes, { v: Uint8Array.of(2, 7, 1, 0, 8, 2, 1, 0) }],
  ["map", undefined, new Map()],
  ["hollowMap", { a: {} }, new Map([["a", {}]])],
  ["ticks", [-1, 2], [-1, 2], { v: [START - 1, START + 2] }],
])("a %s that is sent as %j comes back as %j", async (type, sent, shown, onTheWire = {}) => {
  const { game, commands, next, catalog } = await gameOf(TYPES[type]);
  const got = vi.fn();
  game.on("Got", got);
  game.send.put({ v: sent });
  const { params } = commands()[0] as Json;
  expect(params).toMatchObject(onTheWire);

  const values = Object.fromEntries(Object.entries(params).map(([name, value]) => [name, asVector(value)]));
  const inState = catalog.archetypes.some(({ name }) => name === "Box");
  next([events(["Got", values]), ...(inState ? [entities("Box", { enters: [{ netId: 9, values }] })] : [])]);
  pass(200);
  expect(got.mock.calls).toEqual([[{ v: shown }]]);
  expect(game.sample().entities.Box).toEqual(inState ? [{ id: 9, v: shown }] : undefined);
});

test.each<[Type, Json, string]>([
  ["bool", 1, "put.v is 1. Pass true or false."],
  ["int", 3.5, "put.v is 3.5. Pass a whole number."],
  ["number", null, "put.v is null. Pass a number."],
  ["float", Number.NaN, "Pass a finite 32-bit float"],
  ["enum", "OVER", "Pass one of LOBBY, PLAYING."],
  ["bytes", new Uint8Array(3), "put.v is 3 bytes"],
  ["tick", "now", "Pass a tick"],
  ["ref", -1, "Pass an object's id"],
  ["vec", [1, 2], "put.v is an array of 2. Pass an object with x, y."],
  ["quat", { w: "1" }, 'put.v.w is "1"'],
  ["record", { in: 4 }, "put.v.in is 4. Pass an object with at."],
  ["lists", [[], [], [], []], "put.v is an array of 4. Pass an array of at most 3 items."],
  ["maybe", [1], "Pass a tick"],
  ["map", { 7: true }, 'is "7". Pass a whole number.'],
  ["map", null, "put.v is null. Pass a Map of at most 2 items."],
  ["list", [1, 2, 3, 4], "put.v is an array of 4"],
])("a %s of %j throws, and nothing is sent", async (type, v, message) => {
  const { game, commands } = await gameOf(TYPES[type]);
  expect(() => game.send.put({ v })).toThrow(message);
  expect(commands()).toEqual([]);
});

test.each([
  ["04", "Got.v has length 4, over its cap of 3"],
  ["01", "Got.v is cut short"],
  ["0000", "Got.v has bytes left over"],
])("the list %s is refused: %s", async (v, reason) => {
  const { game, next } = await gameOf(TYPES.lists);
  next([events(["Got", { v }])]);
  expect(await game.closed).toEqual({ code: 1007, reason: expect.stringContaining(reason) });
});

test("a catalog whose map has no keys is refused", async () => {
  await expect(gameOf([holding("map", "v", field("item", { t: "u8" }))])).rejects.toThrow(
    "unless there is an item.key",
  );
});

test("a record that spans two groups is whole after either changes, and a game's own id is kept", async () => {
  const game = arena();
  const fields = [
    state("at.x", { t: "u8" }, { group: "a" }),
    state("id", { t: "u8" }, { group: "a" }),
    state("at.y", { t: "u8" }, { group: "b" }),
  ];
  game.archetypes.Box = { groups: ["a", "b"], fields };
  const box = { netId: 9, values: { "at.x": 1, "at.y": 2, id: 77 } };
  const { game: played, next } = await seated(firstFrame(entities("Box", { enters: [box] })), { game });
  next([entities("Box", { states: [{ netId: 9, groupMask: 2, values: { "at.y": 3 } }] })]);
  expect(played.latest.entities.Box).toEqual([{ at: { x: 1, y: 3 }, id: 77 }]);
});

test("a field's name can't reach Object.prototype", async () => {
  const { game, next } = await gameOf([field("__proto__.polluted", { t: "u8" })]);
  next([entities("Box", { enters: [{ netId: 9, values: { "__proto__.polluted": 1 } }] })]);
  expect(game.latest.entities.Box).toEqual([{ id: 9 }]);
  expect("polluted" in {}).toBe(false);
});
