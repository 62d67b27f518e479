import { describe, expect, test, vi } from "vitest";
import { useVirtualTime } from "./support/arena.ts";
import { dialects } from "./support/dialects.ts";
import { ModelServer } from "./support/model-server.ts";
import { Page } from "./support/page.ts";

useVirtualTime();

describe.each(dialects)("on the $name wire", (dialect) => {
  async function playing(options = {}) {
    const page = new Page();
    const server = new ModelServer(dialect);
    const game = await server.join(options);
    /** Ends the page's socket and timers, as a browser does. */
    const destroy = () => {
      server.silence();
      vi.clearAllTimers();
    };
    const reload = (last = page) => {
      last.fire("pagehide");
      destroy();
      return new Page(page.stored);
    };
    return { page, server, game, destroy, reload };
  }

  test("a reloaded page gets its player back, again and again, and its commands are settled rightly", async () => {
    const { page, server, game, reload } = await playing({ room: "den" });
    let [last, current] = [page, game];
    for (const serial of [0, 1, 2]) {
      const outcomes = [serial * 7 + 3, serial * 7 + 4].map((each) => current.send.mark({ at: 0, serial: each }));
      await server.run(100);
      expect(await Promise.all(outcomes)).toEqual([
        { ok: false, status: "refused", reason: `no ${serial * 7 + 3}` },
        { ok: true, status: "applied" },
      ]);
      last = reload(last);
      current = await server.join({ room: "den" });
      expect([current.reclaimed, server.seats.length]).toEqual([true, 1]);
    }
    expect(game.reclaimed).toBe(false);
  });

  test.each([
    ["server", { url: "http://other.test" }, undefined],
    ["room", { room: "den" }, undefined],
    ["instance", { instance: 7 }, undefined],
    ["name", {}, { name: "Bob" }],
    ["mind, with reclaim: false", { reclaim: false }, undefined],
  ])("a page with another %s takes a new seat", async (_, options, join) => {
    const { server, reload } = await playing();
    reload();
    expect([(await server.join(options, join)).reclaimed, server.seats.length]).toEqual([false, 2]);
  });

  test.each([4900, 4902, 4903])("a claim that gets %i is followed by a fresh join", async (code) => {
    const { server, reload } = await playing({ room: "den" });
    reload();
    const connecting = server.dial({ room: "den" });
    server.end(code);
    await server.run(300);
    expect([(await connecting).reclaimed, server.latest.talk?.asked.verb]).toEqual([false, "join"]);
    expect(server.latest.socket.url).toBe("ws://game.test/arena?room=den");
  });

  test("a claim is kept through a reload that interrupts it, and through a connect that fails", async () => {
    const { server, reload } = await playing();
    const second = reload();
    server.dial();
    reload(second);
    server.answer = [1013];
    await expect(server.join()).rejects.toMatchObject({ code: 1013 });
    server.answer = undefined;
    expect((await server.join()).reclaimed).toBe(true);
  });

  test.each(["a copy of the tab", "the same page"])("%s takes no seat that is being played", async (who) => {
    const { page, server, game } = await playing();
    if (who === "a copy of the tab") new Page(new Map(page.stored));
    expect([(await server.join()).reclaimed, game.status, server.seats.length]).toEqual([false, "connected", 2]);
  });

  test.each([
    ["reloaded", false],
    ["discarded", true],
  ])("of two connects in a %s page, only the first takes the seat back", async (_, discarded) => {
    const { page, server, destroy } = await playing();
    if (!discarded) page.fire("pagehide");
    destroy();
    new Page(page.stored, discarded);
    const games = await Promise.all([server.dial(), server.join()]);
    expect(games.map(({ reclaimed, status }) => [reclaimed, status])).toEqual([
      [true, "connected"],
      [false, "connected"],
    ]);
  });

  test("a page that is back from the back/forward cache has its seat to itself again", async () => {
    const { page, server, game } = await playing();
    page.fire("pagehide");
    page.fire("pageshow");
    new Page(new Map(page.stored));
    expect([(await server.join()).reclaimed, game.status]).toEqual([false, "connected"]);
  });

  test("a cached page whose seat was taken by a later page leaves that page's ticket alone", async () => {
    const { page, server } = await playing();
    const cached = server.latest;
    page.fire("pagehide");
    server.silence();
    const later = new Page(page.stored);
    await server.join();
    later.fire("pagehide");
    page.enter();
    page.fire("pageshow");
    cached.socket.end(4902);
    new Page(page.stored);
    expect((await server.join()).reclaimed).toBe(true);
  });

  test("a seat that is given up is forgotten", async () => {
    const { page, game } = await playing();
    expect(page.stored.size).toBe(1);
    game.close();
    page.fire("pagehide");
    expect(page.stored.size).toBe(0);
  });

  test.each<[string, (text: string) => string]>([
    ["cut short", (text) => text.slice(0, -5)],
    ["null", () => "null"],
    ["of another version", (text) => text.replace('"version":1', '"version":2')],
    ["short of a secret", (text) => text.replace(/\[\d+,/, "[")],
    ["of no instance", (text) => text.replace(/"instanceId":\d+/, '"instanceId":"7&room=x"')],
  ])("a stored seat that is %s is not asked for", async (_, damage) => {
    const { server, reload } = await playing();
    const { stored } = reload();
    for (const [key, text] of stored) stored.set(key, damage(text));
    expect([(await server.join()).reclaimed, server.connections.length]).toEqual([false, 2]);
  });

  test("a game plays and returns where storage is forbidden", async () => {
    const page = new Page();
    const refuse = () => {
      throw new DOMException("no", "SecurityError");
    };
    vi.stubGlobal("sessionStorage", { getItem: refuse, setItem: refuse, removeItem: refuse });
    const server = new ModelServer(dialect);
    const game = await server.join();
    server.end();
    await server.run(1000);
    page.fire("pagehide");
    expect(game.status).toBe("connected");
    game.close();
  });
});
