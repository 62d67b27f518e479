import { describe, expect, test, vi } from "vitest";
import type { ConnectOptions } from "../src/client/api.ts";
import { createConnect } from "../src/client/index.ts";
import { ada, connect, dial, drone, firstState, hit, pass, schema, seated, useVirtualTime } from "./support/arena.ts";
import { Frames, toHex } from "./support/frames.ts";
import { ScriptedSocket } from "./support/scripted-socket.ts";

useVirtualTime();

describe("connect", () => {
  test("says hello once the socket is open, and resolves with the first state", async () => {
    const { connecting, socket, frames } = dial();
    const resolved = vi.fn();
    connecting.then(resolved);
    expect(socket.sent).toEqual([]);
    socket.open();
    const welcome = frames.welcome(2 ** 32 - 1);
    expect(socket.sent.map(toHex)).toEqual([`02${toHex(welcome.subarray(0, 4))}03416461`]);

    socket.deliver(welcome);
    await vi.advanceTimersByTimeAsync(10);
    expect(resolved).not.toHaveBeenCalled();

    const first = frames.update({ ...firstState(drone(5)), delta: 258 });
    socket.deliver(first);
    const game = await connecting;
    const view = { tick: 258, instance: { phase: "LOBBY" }, me: ada, players: [ada], entities: { Drone: [{ x: 5 }] } };
    expect([game.latest, game.sample()]).toEqual([view, view]);
    expect([game.instanceId, game.tickRate]).toEqual([2 ** 32 - 1, 60]);
    expect(game.bytesReceived).toBe(welcome.length + first.length);
  });

  test.each<[string | undefined, ConnectOptions, string]>([
    [undefined, { url: "https://play.test/games/" }, "wss://play.test/games/arena"],
    [undefined, { url: "ws://play.test:81", room: "a&b #é" }, "ws://play.test:81/arena?room=a%26b%20%23%C3%A9"],
    [undefined, { instance: 12 }, "ws://page.test/arena?instance=12"],
    ["https://play.test/games/arena/client.js?v=2", {}, "wss://play.test/games/arena"],
    ["https://play.test/games/arena/catalog-client.js", {}, "wss://play.test/games/arena"],
    ["https://play.test/games/arena/?room=den#top", {}, "wss://play.test/games/arena"],
    ["https://play.test/dice/client.js", {}, "ws://page.test/arena"],
    ["https://cdn.test/bundle.js?from=/arena/client.js", {}, "ws://page.test/arena"],
    ["file:///games/arena/client.js", {}, "ws://page.test/arena"],
    ["https://cdn.test/assets/bundle.js", {}, "ws://page.test/arena"],
    ["https://play.test/arena/client.js", { url: "http://other.test" }, "ws://other.test/arena"],
  ])("a module at %s with %j dials %s", (moduleUrl, options, url) => {
    vi.stubGlobal("location", { origin: "http://page.test" });
    vi.stubGlobal("WebSocket", ScriptedSocket);
    createConnect(schema, 0, moduleUrl)({ name: "Ada" }, options);
    expect(ScriptedSocket.latest.url).toBe(url);
  });

  test.each<[unknown, ConnectOptions, string]>([
    [{ name: "Ada" }, {}, "options.url is missing. Pass the server's http(s):// or ws(s):// URL."],
    [{ name: "Ada" }, { url: "localhost:7777" }, 'options.url is "localhost:7777"'],
    [
      { name: "Ada" },
      { url: "http://game.test" },
      'options.WebSocket is missing. Pass the class from the package "ws".',
    ],
    [{ name: "Ada" }, { url: "http://game.test", delayMs: -1 }, "options.delayMs is -1"],
    [{ name: "Ada" }, { url: "http://game.test", token: "x".repeat(4097) }, "token is 4097 bytes"],
    [{ name: "Ada" }, { url: "http://game.test", silenceMs: 0 }, "options.silenceMs is 0"],
    [{ nmae: "Ada" }, { url: "http://game.test" }, "join.name is missing"],
    [undefined, { url: "http://game.test" }, "join is missing. Pass an object with name."],
  ])("a mistaken call rejects (%$)", async (join, options, message) => {
    vi.stubGlobal("WebSocket", undefined);
    await expect(connect(join as never, options)).rejects.toThrow(message);
    expect(vi.getTimerCount()).toBe(0);
  });

  test("a token travels as a subprotocol, and never in the URL", () => {
    expect(dial({ reconnect: false }).socket.subprotocols).toEqual(["tickwire"]);
    const token = "é>>>???~";
    const { socket } = dial({ token, reconnect: false });
    expect(socket.subprotocols).toEqual(["tickwire", `auth.${Buffer.from(token).toString("base64url")}`]);
    expect(socket.url).toBe("ws://game.test/arena");
  });

  test("rejects with the code and reason of a server that turns it away", async () => {
    const { connecting, socket, greet } = dial();
    greet();
    socket.end(4003, "the match has begun");
    await expect(connecting).rejects.toMatchObject({ code: 4003, reason: "the match has begun" });
    await expect(connecting).rejects.toThrow(/ws:\/\/game.test\/arena.*4003: the match has begun/);
    expect(vi.getTimerCount()).toBe(0);
  });

  test("rejects with 1006 when the server can't be reached", async () => {
    const { connecting, socket } = dial({ reconnect: false });
    socket.onerror?.({});
    socket.end(1006);
    await expect(connecting).rejects.toMatchObject({ code: 1006, reason: "the connection failed" });
  });

  test("rejects with 4901 on a welcome for another schema", async () => {
    const { connecting, socket } = dial();
    socket.deliver(new Frames(schema, 1).welcome(7));
    await expect(connecting).rejects.toMatchObject({ code: 4901, reason: expect.stringContaining("Reload") });
    expect(socket.closedWith).toBe(4901);
  });

  test("rejects with 4901 on a welcome for another revision", async () => {
    const { connecting, socket, frames } = dial();
    socket.deliver(frames.welcome(7).fill(3, 8));
    await expect(connecting).rejects.toMatchObject({ code: 4901, reason: expect.stringContaining("version") });
  });

  test.each([
    ["cut short", new Frames(schema).welcome(7).subarray(0, 8)],
    ["left over", Uint8Array.of(...new Frames(schema).welcome(7), 0)],
    ["instance 0", new Frames(schema).welcome(0)],
  ])("rejects with 1007 on a bad welcome: %s", async (reason, welcome) => {
    const { connecting, socket } = dial();
    socket.deliver(welcome);
    await expect(connecting).rejects.toMatchObject({ code: 1007, reason: expect.stringContaining(reason) });
  });

  test("rejects with 4001 when the server says nothing", async () => {
    const { connecting, socket } = dial({ reconnect: false });
    pass(9999);
    expect(socket.closedWith).toBeUndefined();
    pass(1);
    await expect(connecting).rejects.toMatchObject({ code: 4001 });
  });
});

describe("the end of a connection", () => {
  test.each([1000, 1001, 1011, 1013, 4100])("the server's %i is reported after its last state", async (code) => {
    const { game, socket, next } = await seated(firstState(), { reconnect: false });
    const heard: unknown[] = [];
    game.on("Hit", ({ damage }) => heard.push(damage));
    next({ appear: [drone(4), hit(9)] });
    socket.end(code, "why");
    heard.push(await game.closed);
    expect(heard).toEqual([9, { code, reason: "why" }]);
    expect(game.sample()).toEqual(game.latest);
    expect(vi.getTimerCount()).toBe(0);
  });

  test("close() sends 1000, ignores what follows, and can be repeated", async () => {
    const { game, socket, update } = await seated();
    game.close();
    game.close();
    update({ appear: [drone(1)] });
    socket.end(1006);
    expect(socket.closedWith).toBe(1000);
    expect(await game.closed).toMatchObject({ code: 1000 });
    expect(game.latest.entities.Drone).toEqual([]);
    expect(vi.getTimerCount()).toBe(0);
  });

  test("a frame that can't be decoded closes with 1007, and no part of it is applied", async () => {
    vi.spyOn(console, "error").mockImplementation(() => {});
    const { game, socket, frames } = await seated(firstState(drone(1)));
    const before = structuredClone(game.latest);
    socket.deliver(frames.update({ gone: [2], appear: [drone(2), drone(3)] }).slice(0, -1));
    pass(0);
    expect(await game.closed).toEqual({ code: 1007, reason: expect.stringContaining("cut short") });
    expect(socket.closedWith).toBe(1000);
    expect([game.latest, game.sample()]).toEqual([before, before]);
  });

  test("a text message closes with 1002", async () => {
    vi.spyOn(console, "error").mockImplementation(() => {});
    const { game, socket } = await seated();
    socket.deliver("hello");
    pass(0);
    expect(await game.closed).toMatchObject({ code: 1002 });
  });

  test("a quiet game stays open, and a dead link closes with 4001", async () => {
    const { game, socket, update } = await seated(firstState(), { reconnect: false });
    for (let second = 0; second < 30; second++) {
      pass(1000);
      update({ delta: 60 });
    }
    pass(4000);
    expect(socket.closedWith).toBeUndefined();
    pass(1000);
    expect(socket.closedWith).toBe(4001);
    expect(await game.closed).toEqual({ code: 4001, reason: "the server sent nothing for 5 s" });
  });
});
