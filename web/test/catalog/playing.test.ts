import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { SEEDED } from "../support/arbitraries.ts";
import { pass, useVirtualTime } from "../support/arena.ts";
import {
  ada,
  arena,
  at,
  drone,
  entities,
  events,
  field,
  firstFrame,
  motion,
  OVERLOAD,
  PERIOD,
  RESET,
  START,
  seated,
  self,
  state,
  theInstance,
} from "./support/game.ts";
import { writeTick } from "./support/server.ts";
import { type Json, toHex } from "./support/vectors.ts";

useVirtualTime();

const drones = (lists: Json) => entities("Drone", lists);
const players = (lists: Json) => entities("player", lists);

describe("motion", () => {
  test("one segment moves an object on every frame, and sample() is smooth between them", async () => {
    const { game, next } = await seated(firstFrame(drones({ enters: [drone(9, 100, { speed: 2 })] })));
    for (let i = 0; i < 10; i++) next();
    expect(game.latest.entities.Drone[0].x).toBe(100 + 2 * 33);
    for (let i = 0; i < 7; i++) {
      pass(7);
      const { tick, entities } = game.sample();
      expect(entities.Drone[0].x).toBeCloseTo(100 + 2 * tick, 6);
    }
    next([drones({ segments: [at(9, 170, { tick: 36 })] })]);
    next();
    expect(game.latest.entities.Drone[0].x).toBe(170);
  });

  test.each([
    ["is blended", 0, 500, 0],
    ["is not blended after a teleport", 1, 0, 350],
  ])("a long step %s", async (_, epoch, x, angle) => {
    const { game, next } = await seated();
    const turned = { netId: 5, groupMask: 1, values: { angle: 10 } };
    next([players({ segments: [at(5, 1000, { tick: 6, epoch })], states: [turned] })]);
    next();
    pass(25);
    expect(game.sample().me.x).toBeCloseTo(x, 0);
    expect(Math.cos(((game.sample().me.angle - angle) * Math.PI) / 180)).toBeCloseTo(1, 4);
    pass(26);
    expect(game.sample().me).toMatchObject({ x: 1000, angle: 10 });
  });

  test("three axes go by the game's names, and an int's is whole", async () => {
    const game = arena();
    const axes = [{ name: "east" }, { name: "row", whole: true }, { name: "up" }];
    game.archetypes.Drone.position = { ...motion(3), tickwire: { axes } };
    const flying = { ...drone(9, 0), position: [1, 2, 3], velocity: [0, 0.25, 1] };
    const { game: played, next } = await seated(firstFrame(drones({ enters: [flying] })), { game });
    expect(played.latest.entities.Drone).toEqual([{ id: 9, hp: 9, east: 1, row: 3, up: 6 }]);
    next();
    next();
    pass(25);
    expect(played.sample().entities.Drone[0].up).toBeCloseTo(7.5, 2);
  });

  test("time and motion carry on across the wrap of the server's tick", async () => {
    const start = 2 ** 32 - 5;
    const flying = { ...drone(9, 100, { speed: 2 }), t0: start };
    const { game, next } = await seated(firstFrame(drones({ enters: [flying] })), { start });
    next();
    expect([game.latest.tick, game.latest.entities.Drone[0].x, game.anomalies]).toEqual([6, 112, 0]);
  });

  test("PERIOD slows the render clock, so that it doesn't run out of updates", async () => {
    const { game, frame } = await seated();
    const play = (frames: number) => {
      for (let i = 0; i < frames; i++) {
        pass(100);
        frame([], { flags: OVERLOAD | PERIOD, periodUs: 33_333 });
      }
    };
    play(40);
    const before = game.sample().tick;
    pass(50);
    expect(game.sample().tick - before).toBeCloseTo(1.5, 1);
    expect(game.latest.tick - before).toBeCloseTo(6, 0);
    expect([game.overloaded, game.viewComplete]).toEqual([true, false]);
    frame();
    expect([game.overloaded, game.viewComplete]).toEqual([false, true]);
  });
});

describe("a view", () => {
  test("an object keeps its identity until it leaves, and a netId that comes back is another", async () => {
    const { game, next } = await seated(firstFrame(drones({ enters: [drone(9, 1)] })));
    const heard: unknown[] = [];
    game.onAppear("Drone", (each: Json) => heard.push(["appear", each.x]));
    game.onGone("Drone", (each: Json) => heard.push(["gone", each.hp]));
    const [first] = game.latest.entities.Drone;
    next([drones({ states: [{ netId: 9, groupMask: 1, values: { hp: 3 } }] }), self(0, 900)]);
    expect([first.hp, game.latest.me.fuel]).toEqual([3, 900]);
    next([drones({ leaves: [9] })]);
    next([drones({ enters: [drone(9, 2)] })]);
    pass(200);
    expect(heard).toEqual([
      ["appear", 1],
      ["gone", 3],
      ["appear", 2],
    ]);
    expect(game.latest.entities.Drone[0]).not.toBe(first);
  });

  test("RESET empties it of all but the instance and the player, which stay the same objects", async () => {
    const { game, next } = await seated(firstFrame(drones({ enters: [drone(9, 1)] })));
    const { me, instance } = game.sample();
    const [gonePlayer, goneDrone] = [vi.fn(), vi.fn()];
    game.onGone("player", gonePlayer);
    game.onGone("Drone", goneDrone);
    const outcome = game.send.fire();
    const far = ada(at(5, 4000, { epoch: 1 }));
    next([theInstance({ phase: 1 }), players({ enters: [far] }), drones({ enters: [drone(8, 4001)] }), self(1, 5)], {
      flags: RESET,
    });
    next();
    pass(25);
    expect(game.sample().me.x).toBe(0);
    pass(26);
    const view = game.sample();
    expect([view.me === me, view.instance === instance, view.players.length]).toEqual([true, true, 1]);
    expect(view).toMatchObject({
      me: { x: 4000, fuel: 5 },
      instance: { phase: "PLAYING" },
      entities: { Drone: [{ id: 8 }] },
    });
    expect([gonePlayer.mock.calls.length, goneDrone.mock.calls.length, game.anomalies]).toEqual([0, 1, 0]);
    expect(await outcome).toEqual({ ok: true, status: "applied" });
  });

  test("records that make no sense are counted, and end nothing", async () => {
    const { game, next } = await seated(firstFrame(drones({ enters: [drone(9, 1)] })));
    next([drones({ enters: [drone(9, 2), drone(10, 3)], leaves: [10, 77] })], { tick: START });
    pass(200);
    expect(game.anomalies).toBe(3);
    expect(game.latest).toMatchObject({ tick: 3, entities: { Drone: [{ id: 9, x: 2 }] } });
    expect(game.sample().entities).toEqual(game.latest.entities);
  });

  test("a damaged frame is played or refused, and nothing is ever thrown at the page", async () => {
    vi.spyOn(console, "error").mockImplementation(() => {});
    const blocks = [
      theInstance(),
      players({ enters: [ada(at(6, 0))], segments: [at(5, 9)], leaves: [6] }),
      drones({ enters: [drone(8, 1)], states: [{ netId: 9, groupMask: 1, values: { hp: 3 } }], leaves: [9] }),
      events(["Refused", { command: 1, reason: "" }]),
      self(1, 5),
    ];
    const damage = fc.array(fc.tuple(fc.noBias(fc.nat(999)), fc.nat(9)), { minLength: 1, maxLength: 3 });
    const property = fc.asyncProperty(damage, async (changes) => {
      const { game, socket, catalog } = await seated(firstFrame(drones({ enters: [drone(9, 1)] })));
      const { me } = game.sample();
      const frame = writeTick(catalog, { tick: START + 6, blocks });
      for (const [place, value] of changes) frame[place % frame.length] = value;
      socket.deliver(frame);
      pass(125);
      expect(game.sample().players[0]).toBe(me);
      game.close();
    });
    await fc.assert(property, { ...SEEDED, numRuns: 300 });
  }, 30_000);
});

describe("commands", () => {
  test("each is settled by lastSeq, with the reason of its Refused event or else of ACKS", async () => {
    const { game, next, commands } = await seated();
    const outcomes = [game.send.fire(), game.send.steer({ turn: 5 }), game.send.fire(), game.send.fire()];
    expect(commands().slice(0, 2)).toEqual([
      { name: "fire", seq: 1, clientTick: START + 3, params: {} },
      { name: "steer", seq: 2, clientTick: START + 3, params: { turn: 5 } },
    ]);
    const acks = (...list: number[][]) => ({ block: "ACKS", acks: list.map(([seq, reason]) => ({ seq, reason })) });
    next([acks([4, 1])]);
    next([self(4), acks([2, 2], [3, 130]), events(["Refused", { command: 2, reason: toHex("docked") }])]);
    expect(await Promise.all(outcomes)).toEqual([
      { ok: true, status: "applied" },
      { ok: false, status: "refused", reason: "docked" },
      { ok: false, status: "refused", reason: "the game refused the command (130)" },
      { ok: false, status: "refused", reason: "the command was sent too often" },
    ]);
  });

  test("seq wraps, and each keeps its outcome", async () => {
    const { game, next, commands } = await seated([theInstance(), players({ enters: [ada()] }), self(65_533, 1000)]);
    const outcomes = Array.from({ length: 4 }, () => game.send.fire());
    expect(commands().map(({ seq }) => seq)).toEqual([65_534, 65_535, 0, 1]);
    next([self(65_535), { block: "ACKS", acks: [{ seq: 65_535, reason: 1 }] }]);
    next([self(1), { block: "ACKS", acks: [{ seq: 0, reason: 1 }] }]);
    expect((await Promise.all(outcomes)).map(({ ok }) => ok)).toEqual([true, false, false, true]);
  });

  test("at most 255 are ahead, and seq has no gap for one that threw or found the queue full", async () => {
    const { game, frame, commands } = await seated();
    expect(() => game.send.steer({ turn: "left" })).toThrow('steer.turn is "left". Pass a whole number.');
    const outcomes = Array.from({ length: 255 + 4096 + 1 }, () => game.send.fire());
    expect(commands()).toHaveLength(255);
    expect(await outcomes.pop()).toMatchObject({ ok: false });
    for (let seq = 229; seq <= 255 + 4096; seq += 229) frame([self(seq)]);
    game.send.fire();
    expect(commands().map(({ seq }) => seq)).toEqual(Array.from({ length: 255 + 4096 + 1 }, (_, i) => i + 1));
    expect((await Promise.all(outcomes)).every(({ ok }) => ok)).toBe(true);
  });
});

test("a page written for an older catalog plays on after the server has gained things that it has never heard of", async () => {
  const game = arena();
  const { Drone, player } = game.archetypes;
  game.archetypes.Beacon = { fields: [] };
  Drone.fields.unshift(state("aura", { t: "rgb", fixedBytes: 3 }));
  player.fields.unshift(state("cloaked", { t: "bool" }));
  game.events.Blast = [];
  game.commands = {
    cloak: [],
    fire: [field("power", { t: "u8" })],
    steer: [field("lean", { t: "rgb", fixedBytes: 3 }), ...game.commands.steer],
  };
  const first = [
    theInstance(),
    players({ enters: [ada(at(5, 0), { cloaked: 1 })] }),
    self(0, 1000),
    entities("Beacon", { enters: [{ netId: 2 }] }),
    { type: 0x42, hex: "deadbeef" },
    drones({ enters: [{ ...drone(9, 1), values: { aura: "ffffff", hp: 4 } }] }),
  ];
  const { game: played, next, commands } = await seated(first, { game });

  const hit = vi.fn();
  played.on("Hit", hit);
  const outcomes = [played.send.fire(), played.send.steer({ turn: 3, retired: true })];
  next([self(2), events(["Blast", {}], ["Hit", { damage: 1 }])]);
  pass(200);

  expect(commands()).toMatchObject([
    { name: "fire", params: { power: 0 } },
    { name: "steer", params: { turn: 3 } },
  ]);
  expect(await Promise.all(outcomes)).toEqual([
    { ok: true, status: "applied" },
    { ok: true, status: "applied" },
  ]);
  expect(hit.mock.calls).toEqual([[{ damage: 1 }]]);
  expect(played.sample().entities.Drone).toStrictEqual([{ id: 9, x: 1, y: 0, hp: 4 }]);
  expect(played.sample().me).toMatchObject({ angle: 350, fuel: 1000 });
});
