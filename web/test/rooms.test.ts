import { derived, get } from "svelte/store";
import { describe, expect, test, vi } from "vitest";
import type { ConnectOptions } from "../src/client/api.ts";
import type { Json } from "./catalog/support/vectors.ts";
import { ada, firstState, pass, seated, useVirtualTime } from "./support/arena.ts";
import { dialects } from "./support/dialects.ts";
import { ModelServer } from "./support/model-server.ts";
import { Page } from "./support/page.ts";

useVirtualTime();

describe.each(dialects)("on the $name wire", (dialect) => {
  /** A packed client names its seat's instance, and a catalog client's token is enough. */
  const RETURN = dialect.name === "packed" ? "instance=7" : "";

  async function playing(options: ConnectOptions) {
    let page = new Page();
    const server = new ModelServer(dialect);
    const game = await server.join(options);
    const reload = () => {
      page.fire("pagehide");
      server.silence();
      vi.clearAllTimers();
      page = new Page(page.stored);
    };
    const queries = () => server.connections.map(({ socket }) => socket.url.split("?")[1] ?? "");
    return { server, game, reload, queries, stored: page.stored };
  }

  test.each<[object, string]>([
    [{ createRoom: true }, "create=true"],
    [{ spectate: true }, "spectate=true"],
    [{ room: "Den", spectate: true }, "room=Den&spectate=true"],
    [{ instance: 7, spectate: true }, "instance=7&spectate=true"],
    [{ room: null, instance: undefined, createRoom: false, spectate: false }, ""],
  ])("%j asks for ?%s", async (options, query) => {
    const { game, queries } = await playing(options);
    expect([queries(), game.spectating]).toEqual([[query], query.includes("spectate")]);
  });

  test("a host that returns after a drop or a reload does not ask to create", async () => {
    const { server, game, reload, queries } = await playing({ createRoom: true });
    server.end();
    await server.run(1000);
    expect(game.status).toBe("connected");
    reload();
    expect((await server.join({ createRoom: true })).reclaimed).toBe(true);
    expect([queries(), server.seats.length]).toEqual([["create=true", RETURN, RETURN], 1]);
  });

  test("a host asks to create on each try until it is welcomed, and again once its seat has gone", async () => {
    const { server, reload, queries } = await playing({ createRoom: true });
    reload();
    server.seats = [];
    const connecting = server.dial({ createRoom: true });
    await server.run(100);
    server.end();
    await server.run(1000);
    expect([(await connecting).reclaimed, queries().slice(1)]).toEqual([false, [RETURN, "create=true", "create=true"]]);
  });

  test.each<[ConnectOptions, ConnectOptions, boolean]>([
    [{ room: "Den" }, { room: " dEN  " }, true],
    [{ room: "den" }, { room: "d en" }, false],
    [{ createRoom: false, spectate: false }, {}, true],
    [{ createRoom: true }, {}, false],
    [{}, { createRoom: true }, false],
    [{ room: "den", spectate: true }, { room: "DEN", spectate: true }, true],
    [{ room: "den", spectate: true }, { room: "den" }, false],
    [{ room: "den" }, { room: "den", spectate: true }, false],
  ])("a page that had %j and is reloaded with %j gets its seat back: %s", async (before, after, reclaimed) => {
    const { server, reload } = await playing(before);
    reload();
    expect(await server.join(after)).toMatchObject({ reclaimed, spectating: !!after.spectate });
  });

  test("a seat that is stored at version 1 is taken back", async () => {
    const { server, reload, stored } = await playing({ room: "den" });
    const secret = Buffer.from(
      [...(server.seats[0]?.secrets ?? [])][0] as string,
      dialect.name === "packed" ? "base64url" : "hex",
    );
    const join = dialect.name === "packed" ? "packed AQAAAAADQWRh" : "catalog eyJuYW1lIjoiQWRhIn0= ";
    reload();
    stored.clear();
    stored.set(
      `tickwire:seat:ws://game.test/arena?room=den ${join}`,
      `{"version":1,"page":0.5,"left":true,"instanceId":7,"secret":[${secret.join()}]}`,
    );
    expect((await server.join({ room: "den" })).reclaimed).toBe(true);
  });

  test.each([
    [4900, "there is no such room"],
    [1013, "the instance is full"],
  ])("a first connect that gets %i rejects at once with the server's reason", async (code, reason) => {
    const server = new ModelServer(dialect);
    server.answer = [code, reason];
    const refusal = { name: "JoinError", code, reason, message: expect.stringContaining(reason) };
    await expect(server.join({ room: "nope" })).rejects.toMatchObject(refusal);
    expect([server.connections.length, vi.getTimerCount()]).toEqual([1, 0]);
  });

  test("the token is asked for anew by a claim, the join after it, a second try, a hop and a return", async () => {
    const { server, reload } = await playing({});
    let asked = 0;
    reload();
    server.seats = [];
    const connecting = server.dial({ token: () => `token ${++asked}` });
    while (server.connections[2]?.socket.sent[0] === undefined) await server.run(50);
    server.end();
    await server.run(1000);
    await connecting;
    server.end(4904, "http://other.test");
    await server.run(300);
    server.end();
    await server.run(1000);
    const sent = server.connections.slice(1).map(({ socket }) => dialect.talk(socket).asked.token);
    expect(sent).toEqual([1, 2, 3, 4, 5].map((count) => `token ${count}`));
  });

  test("a spectator has a player of its own, which is not among the players", async () => {
    const { server, game } = await playing({ spectate: true });
    const [appeared, guessed]: Json[][] = [[], []];
    game.onAppear("player", (player: Json) => appeared?.push(player));
    game.guess("mark", ({ players }: Json) => guessed?.push(...players));
    game.send.mark({ at: 0, serial: 0 });
    server.end();
    server.x = 40;
    await server.run(2000);
    for (const view of [game.latest, game.sample()]) expect(view).toMatchObject({ me: { x: 40 }, players: [] });
    expect([appeared, guessed]).toEqual([[], []]);
  });

  test("a game is a Svelte store of its latest view", async () => {
    const { server, game } = await playing({});
    const xs: number[] = [];
    const stop = derived(game, ({ me }: Json) => me.x).subscribe((x) => xs.push(x));
    for (server.x of [10, 20]) await server.run(100);
    stop();
    server.x = 30;
    await server.run(100);
    expect(xs).toEqual([0, 10, 20]);
    expect(get(game)).toBe(game.latest);
  });
});

test("a spectator sees the players come and go", async () => {
  const bob = { angle: 0, name: "Bob", x: 5 };
  const { game, next } = await seated(firstState({ type: "player", fields: bob }), { spectate: true });
  expect(game.sample()).toMatchObject({ me: ada, players: [bob] });
  next({ gone: [2] });
  pass(200);
  expect(game.sample()).toMatchObject({ me: ada, players: [] });
});
