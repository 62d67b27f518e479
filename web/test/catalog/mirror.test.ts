import { expect, test } from "vitest";
import { writeCommands } from "../../src/client/catalog/client-messages.ts";
import { CatalogMirror, type MirrorWatcher } from "../../src/client/catalog/mirror.ts";
import { MotionSampler, segmentsToKeep, type Track } from "../../src/client/catalog/motion.ts";
import { catalogOf, DEMO_TEXT, sink } from "./support/catalogs.ts";
import { frameOf, writeTick } from "./support/server.ts";
import { fromHex, type Json } from "./support/vectors.ts";

const RESET = 2;

function session(catalog = sink) {
  const mirror = new CatalogMirror(catalog);
  let lastTick = 100;
  const play = (blocks: Json[], header = {}, watcher?: MirrorWatcher) =>
    mirror.apply(frameOf(writeTick(catalog, { tick: ++lastTick, blocks, ...header }), catalog), watcher);
  return { mirror, play };
}

const at = (netId: number, x: number, t0: number, epoch = 0) => ({ netId, position: [x, 0], t0, epoch });
const buoy = (netId: number, depth = 0) => ({ ...at(netId, 0, 100), values: { depth, reading: 0 } });
const depthOf = (netId: number, depth: number) => ({ ...buoy(netId, depth), groupMask: 1 });
const buoys = (lists: object) => ({ block: "ENTITIES", archetype: "Buoy", ...lists });
const ledger = (netId: number) => ({ netId, groupMask: 1, values: { owner: 1, amount: 2, future: "000000" } });
const ledgers = (lists: object) => ({ block: "ENTITIES", archetype: "Ledger", ...lists });
const self = (netId: number, ownerMask: number, archetype: string | null = "Drone") => {
  const values = { fuel: 1, manifest: "", vault: 1, pin: 7 };
  return { block: "SELF", archetype, netId, lastSeq: 9, ownerMask, values };
};
const agg = (reset: boolean, cell: number) => ({ block: "AGG", grid: 0, reset, cells: [{ cell, counts: [1, 0] }] });

test("an event sees its frame's enters and updates and those about to leave, whatever the order of the blocks", () => {
  const { mirror, play } = session();
  play([buoys({ enters: [buoy(1), buoy(2)] })]);
  const chat = { block: "EVENTS", events: [{ type: "Chat", values: { text: "" } }] };
  const seen: unknown[] = [];
  const event = () => seen.push([...mirror.entities.keys()], mirror.entities.get(2)?.fields.depth);
  play([buoys({ states: [depthOf(2, 5)], leaves: [1] }), chat, ledgers({ enters: [ledger(3)] })], {}, { event });
  expect(seen).toEqual([[1, 2, 3], 5]);
  expect([...mirror.entities.keys(), mirror.anomalies]).toEqual([2, 3, 0]);
});

test.each([
  ["a segment for a stranger", buoys({ segments: [at(2, 1, 101)] })],
  ["a state for a stranger", buoys({ states: [depthOf(2, 5)] })],
  ["a leave for a stranger", buoys({ leaves: [2] })],
  ["a state under another archetype", ledgers({ states: [ledger(1)] })],
  ["a leave under another archetype", ledgers({ leaves: [1] })],
  ["an enter for netId 0", buoys({ enters: [buoy(0)] })],
])("%s is counted and ignored", (_, block) => {
  const { mirror, play } = session();
  play([buoys({ enters: [buoy(1)] })]);
  play([block]);
  expect(mirror.anomalies).toBe(1);
  expect([...mirror.entities.values()].map(({ fields }) => fields)).toEqual([{ depth: 0, reading: 0 }]);
});

test("an enter for a netId that is held replaces its holder", () => {
  const { mirror, play } = session();
  play([buoys({ enters: [buoy(1)] })]);
  const calls: string[] = [];
  const watcher: MirrorWatcher = {
    gone: ({ archetype }, cause) => calls.push(`${archetype.name} ${cause}`),
    enter: ({ archetype }) => calls.push(`${archetype.name} enters`),
  };
  play([ledgers({ enters: [ledger(1)] })], {}, watcher);
  expect([...calls, mirror.anomalies]).toEqual(["Buoy replaced", "Ledger enters", 1]);
  expect(mirror.entities.get(1)?.fields).toEqual({ owner: 1, amount: 2 });
});

test("a tick that doesn't rise is counted and applied, unless it is the first or a RESET", () => {
  const { mirror, play } = session();
  play([], { tick: 0 });
  play([], { tick: 0, flags: RESET });
  expect(mirror.anomalies).toBe(0);
  play([ledgers({ enters: [ledger(1)] })], { tick: 0 });
  expect([mirror.anomalies, mirror.entities.size]).toEqual([1, 1]);
});

test("RESET tells the watcher of each entity, and forgets lastSeq but not the period", () => {
  const { mirror, play } = session();
  play([buoys({ enters: [buoy(1)] }), self(1, 3)], { flags: 8, periodUs: 70_000 });
  const causes: string[] = [];
  play([], { flags: RESET }, { gone: (_, cause) => causes.push(cause) });
  expect(causes).toEqual(["reset"]);
  expect(mirror).toMatchObject({ controlled: undefined, lastSeq: undefined, periodUs: 70_000 });
});

test("owner values are dropped when control moves or ends", () => {
  const { mirror, play } = session();
  play([self(1, 3), self(2, 2)]);
  expect(mirror.controlled?.fields).toEqual({ vault: true, pin: 7 });
  play([self(2, 0, "Buoy")]);
  expect(mirror.controlled?.fields).toEqual({});
  play([self(0, 0, null)]);
  expect([mirror.controlled, mirror.lastSeq]).toEqual([undefined, 9]);
});

test("an AGG block keeps the cells that it doesn't list, unless it zeroes the grid", () => {
  const { mirror, play } = session();
  play([agg(false, 1), agg(true, 2), agg(false, 3)]);
  expect([...(mirror.grids[0]?.keys() ?? [])]).toEqual([2, 3]);
});

test("applying later frames doesn't change an earlier one", () => {
  const frame = () => frameOf(writeTick(sink, { tick: 100, blocks: [buoys({ enters: [buoy(1)] }), self(1, 2)] }), sink);
  const { mirror, play } = session();
  const first = frame();
  mirror.apply(first);
  play([buoys({ segments: [at(1, 1, 101)], states: [depthOf(1, 5)] }), self(1, 1)]);
  expect(first).toEqual(frame());
});

function sampled(track: Track | undefined, tick: number, fraction = 0) {
  const sampler = Object.assign(new MotionSampler(), { tick, fraction });
  sampler.sample(track as Track);
  return [sampler.position[0], sampler.velocity[0]];
}

test("a blended entity is never drawn between two epochs, or between segments of one tick", () => {
  const { mirror, play } = session();
  play([buoys({ enters: [buoy(1)] })]);
  for (const segment of [at(1, 8, 104), at(1, 50, 106, 1), at(1, 60, 106, 1)]) {
    play([buoys({ segments: [segment] })], { tick: 106 });
  }
  const { track } = mirror.entities.get(1) ?? {};
  expect(sampled(track, 101, 0.5)).toEqual([3, 2]);
  expect(sampled(track, 105, 0.5)).toEqual([8, 0]);
  expect(sampled(track, 106)).toEqual([60, 0]);
});

test("an entity keeps the segments of the last 300 ms and two more", () => {
  expect([1000, 16_667, 50_000, 1_000_000].map(segmentsToKeep)).toEqual([255, 20, 8, 4]);
  const { mirror, play } = session();
  play([buoys({ enters: [buoy(1)] })]);
  for (let tick = 102; tick <= 120; tick++) play([buoys({ segments: [at(1, tick, tick)] })]);
  expect(sampled(mirror.entities.get(1)?.track, 0)).toEqual([113, 0]);
});

test("a sampler leaves no z behind for an entity in two dimensions", () => {
  const sampler = new MotionSampler();
  sampler.sample({ model: "linear", segments: [{ position: [1, 2, 3], velocity: [4, 5, 6], t0: 0, epoch: 0 }] });
  sampler.sample({ model: "static", segments: [{ position: [7, 8], velocity: [], t0: 0, epoch: 0 }] });
  expect([...sampler.position, ...sampler.velocity]).toEqual([7, 8, 0, 0, 0, 0]);
});

test.each(["__proto__", "constructor", "toString", "length", "0"])("%s is a name like any other", (name) => {
  const field = { name, codec: { t: "vec2", bits: 8, scale: 1 } };
  const owner = { groups: [name], fields: [{ name: "e", codec: { t: "u8" }, group: name, enum: name }] };
  const catalog = catalogOf({
    ...JSON.parse(DEMO_TEXT),
    archetypes: [{ idx: 0, name, groups: [name], fields: [{ ...field, group: name }], owner }],
    enums: { [name]: [name] },
    commands: [{ idx: 16, name, delivery: "queued", fields: [field] }],
    metrics: [{ idx: 32, name, unit: "", codec: { t: "u8" } }],
  });
  const { mirror, play } = session(catalog);
  const record = (x: number) => [{ netId: 1, groupMask: 1, values: { [name]: [x, 2] } }];
  play([{ block: "ENTITIES", archetype: name, enters: record(0), states: record(1) }]);
  play([{ block: "STATS", values: { [name]: [3] } }]);

  const fields = mirror.entities.get(1)?.fields ?? {};
  expect(Object.entries(fields)).toEqual([[name, [1, 2]]]);
  expect("valueOf" in fields).toBe(false);
  expect([...mirror.metrics]).toEqual([[name, [3]]]);
  expect(writeCommands(catalog, 0, [{ name, seq: 1, params: fields }])).toEqual(fromHex("83 00000000 01 10 0100 0102"));
  expect(() => writeCommands(catalog, 0, [{ name, seq: 1, params: {} }])).toThrow("Pass an array of 2 items");
});
