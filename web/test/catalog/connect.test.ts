import { describe, expect, test, vi } from "vitest";
import { createConnect } from "../../src/client/catalog/index.ts";
import { pass, useVirtualTime } from "../support/arena.ts";
import { ScriptedSocket } from "../support/scripted-socket.ts";
import {
  ada,
  arena,
  at,
  dial,
  drone,
  entities,
  events,
  field,
  firstFrame,
  kick,
  START,
  seated,
  self,
  state,
  theInstance,
} from "./support/game.ts";
import { written } from "./support/server.ts";
import { fromHex, type Json } from "./support/vectors.ts";

useVirtualTime();

describe("connect", () => {
  test("offers the subprotocol, and says hello with the options and the join fields", () => {
    const join = { name: "Zoë\ud800😀", at: { x: 1.5 }, code: Uint8Array.of(1, 255), key: Buffer.of(2) };
    const { socket, hello } = dial({ join, kind: "viewer", token: "secret", stats: true, debug: true, room: "den" });
    expect([socket.url, socket.subprotocols]).toEqual(["ws://game.test/arena?room=den", ["typhon.2", "tickwire"]]);
    expect(hello()).toMatchObject({
      caps: 0x80000003,
      kind: "viewer",
      token: "secret",
      payload: '{"name":"Zoë\ufffd😀","at":{"x":1.5},"code":"Af8=","key":"Ag=="}',
    });
    expect(dial().hello()).toMatchObject({ caps: 0x80000000, kind: "", token: "", payload: "" });
  });

  test.each([
    [{ name: "x".repeat(246) }, "join is 257 bytes as JSON. The catalog wire has room for 256."],
    [{ at: { x: Number.NaN } }, "join's x is NaN. Pass a finite number."],
    ["Ada", 'join is "Ada". Pass an object.'],
  ])("join fields that HELLO can't carry are refused before dialling (%$)", async (join: Json, message) => {
    const options = { url: "http://game.test", WebSocket: ScriptedSocket };
    await expect(createConnect("arena")(join, options)).rejects.toThrow(message);
    expect(vi.getTimerCount()).toBe(0);
  });

  test("resolves once the instance, the player and SELF have all come, with the events so far", async () => {
    const { connecting, greet, frame } = dial();
    const resolved = vi.fn();
    connecting.then(resolved);
    greet();
    frame([
      entities("player", { enters: [ada(at(2, 8)), ada()] }),
      entities("Drone", { enters: [drone(3, 1), drone(4, 2)] }),
    ]);
    frame([self(0, 1000), events(["Hit", { damage: 4 }]), entities("Drone", { leaves: [3] })]);
    await vi.advanceTimersByTimeAsync(10);
    expect(resolved).not.toHaveBeenCalled();

    frame([theInstance()]);
    const game = await connecting;
    const me = { id: 5, x: 0, y: 0, angle: 350, fuel: 1000 };
    const view = {
      tick: 9,
      instance: { id: 1, phase: "LOBBY" },
      me,
      players: [me, { id: 2, x: 8, y: 0, angle: 350 }],
      entities: { Drone: [{ id: 4, x: 2, y: 0, hp: 9 }] },
    };
    expect([game.latest, game.sample()]).toEqual([view, view]);
    expect([game.instanceId, game.tickRate, Object.keys(game.send)]).toEqual([7, 60, ["fire", "steer"]]);
    const hit = vi.fn();
    game.on("Hit", hit);
    pass(0);
    expect(hit.mock.calls).toEqual([[{ damage: 4 }]]);
  });

  test("a catalog with no instance and no tickwire keys plays with defaults", async () => {
    const game = { ...arena(), tick: { periodUs: 30_000, pingHz: 2 }, commands: {} };
    game.archetypes = { player: { ...game.archetypes.player, fields: [state("angle", { t: "u16" })] } };
    const { game: played } = await seated(firstFrame().slice(1), { game });
    expect([played.instanceId, played.tickRate, played.latest.instance]).toEqual([0, 1e6 / 30_000, {}]);
    expect(played.latest.me).toMatchObject({ angle: 350, x: 0 });
  });

  const deepList = (depth: number): Json =>
    field("item", { t: "blob", maxBytes: 9 }, { tickwire: { maxCount: 1, items: depth ? [deepList(depth - 1)] : [] } });

  test.each<[string, (game: Json) => unknown]>([
    ['has no archetype "player"', (game) => delete game.archetypes.player],
    [
      "Hit.a is both a value and a record",
      (game) => game.events.Hit.unshift(field("a", { t: "u8" }), field("a.b", { t: "u8" })),
    ],
    ["within more than 32 records", (game) => game.events.Hit.unshift(field("a.".repeat(9999), { t: "u8" }))],
    ["within more than 32 lists", (game) => game.events.Hit.push(deepList(40))],
    ['Hit.damage.tickwire.min is "0"', (game) => Object.assign(game.events.Hit[0], { tickwire: { min: "0", max: 1 } })],
    [
      "axes has 1 entries",
      (game) => Object.assign(game.archetypes.Drone.position, { tickwire: { axes: [{ name: "x" }] } }),
    ],
  ])("a catalog that can't be played is refused: %s", async (reason, change) => {
    const game = arena();
    change(game);
    const { connecting, greet, byes } = dial({ game });
    greet();
    await expect(connecting).rejects.toMatchObject({ code: 1007, reason: expect.stringContaining(reason) });
    expect([byes(), vi.getTimerCount()]).toEqual([[4004], 0]);
  });
});

describe("pings", () => {
  const pong = (clientMs: number) =>
    written((writer) => {
      writer.int(3, 8);
      for (const word of [clientMs, 0, 0]) writer.int(word, 32);
    });

  test("the first goes at once, and the rest at the catalog's rate with the last tick applied", async () => {
    const { pings, next } = await seated();
    expect(pings().map(([, tick]) => tick)).toEqual([0]);
    for (let i = 0; i < 21; i++) next();
    expect(pings().map(([, tick]) => tick)).toEqual([0, START + 30, START + 60]);
  });

  test("a tab whose timers have stalled pings as frames arrive", async () => {
    const { pings, frame } = await seated();
    vi.spyOn(performance, "now").mockReturnValue(performance.now() + 600);
    frame();
    frame();
    expect(pings().map(([, tick]) => tick)).toEqual([0, START + 6]);
  });

  test("a PONG gives the round trip", async () => {
    const { game, pings, socket } = await seated();
    expect(game.rttMs).toBeUndefined();
    pass(42);
    socket.deliver(pong(pings()[0]?.[0] as number));
    expect(game.rttMs).toBe(42);
  });

  test.each([
    ["Tickwire's, which is never quiet for long", 7, "reconnecting"],
    ["another, which may have nothing to say", 0, "connected"],
  ])("a server that sends only PONGs is %s", async (_, instanceId, status) => {
    const first = [theInstance({ "tickwire:instanceId": instanceId }), ...firstFrame().slice(1)];
    const { game, socket } = await seated(first, { resumeToken: "11".repeat(16) });
    for (let ms = 0; ms < 5000; ms += 500) {
      socket.deliver(pong(0));
      pass(500);
    }
    expect(game.status).toBe(status);
  });
});

describe("the end of a connection", () => {
  test("a KICK in place of WELCOME rejects with its code and reason", async () => {
    const { connecting, socket, byes } = dial();
    socket.deliver(kick(4100, "banned"));
    await expect(connecting).rejects.toMatchObject({ name: "JoinError", code: 4100, reason: "banned" });
    expect([byes(), vi.getTimerCount()]).toEqual([[], 0]);
  });

  test.each([1000, 1008, 4001, 4321, 65_535])("KICK %i ends the game, and gets no BYE", async (code) => {
    const { game, socket, byes } = await seated();
    const outcome = game.send.fire();
    socket.deliver(kick(code, "why"));
    pass(0);
    expect(await game.closed).toEqual({ code, reason: "why" });
    expect(await outcome).toEqual({ ok: false, status: "lost", reason: `the connection closed (${code}: why)` });
    expect([byes(), vi.getTimerCount()]).toEqual([[], 0]);
  });

  test("close() says BYE once", async () => {
    const { game, socket, byes } = await seated();
    game.close();
    game.close();
    expect([byes(), socket.closedWith, vi.getTimerCount()]).toEqual([[1000], 1000, 0]);
  });

  test.each([
    [1007, fromHex("02 ee030000 00 01 09 00")],
    [1002, fromHex("01")],
    [1002, "text"],
    [1009, new Uint8Array(262_145)],
  ])("a stream that is refused with %i gets BYE 4004 (%$)", async (code, message) => {
    vi.spyOn(console, "error").mockImplementation(() => {});
    const { game, socket, byes } = await seated();
    socket.deliver(message);
    pass(0);
    expect(await game.closed).toMatchObject({ code });
    expect([byes(), socket.closedWith]).toEqual([[4004], 1000]);
  });

  test("a session can't be handed to another player", async () => {
    vi.spyOn(console, "error").mockImplementation(() => {});
    const { game, next } = await seated();
    next([{ ...self(), netId: 6 }]);
    expect(await game.closed).toEqual({ code: 1007, reason: "SELF names another entity than it did at first" });
  });

  test("a dead link closes with 4001, and nothing is written to it", async () => {
    const { game, byes } = await seated();
    pass(5000);
    expect(await game.closed).toMatchObject({ code: 4001 });
    expect([byes(), vi.getTimerCount()]).toEqual([[], 0]);
  });
});
