import { describe, expect, test, vi } from "vitest";
import { useVirtualTime } from "./support/arena.ts";
import { dialects } from "./support/dialects.ts";
import { ModelServer, STEP_MS } from "./support/model-server.ts";
import { Page, throttleTimers } from "./support/page.ts";

useVirtualTime();

describe.each(dialects)("on the $name wire", (dialect) => {
  async function playing(options = {}) {
    const page = new Page();
    const server = new ModelServer(dialect);
    return { page, server, game: await server.join(options) };
  }

  describe("a close code", () => {
    test.each([1001, 1005, 1006, 1008, 1011, 1013, 4001, 4002])("%i is followed by a return", async (code) => {
      const { server, game } = await playing();
      server.end(code);
      expect(game.status).toBe("reconnecting");
      await server.run(700);
      expect([game.status, server.latest.talk?.asked.verb]).toEqual(["connected", "resume"]);
    });

    test.each([
      ...[1000, 1002, 1007, 1009, 4003, 4100, 4900, 4999].map((code) => [code, "closed"] as const),
      [4901, "outOfDate"],
      [4902, "replaced"],
      [4903, "seatLost"],
    ])("%i is final, as %s, and leaves nothing behind", async (code, status) => {
      const { page, server, game } = await playing();
      const heard = vi.fn();
      game.onStatus(heard);
      server.end(code, "why");
      expect([await game.closed, heard.mock.calls]).toEqual([{ code, reason: "why" }, [[status]]]);
      expect([vi.getTimerCount(), page.listenerCount, page.stored.size]).toEqual([0, 0, 0]);
    });

    test.each([1006, 4904])("%i is final with reconnect: false, which asks for no seat to be held", async (code) => {
      const { server, game } = await playing({ reconnect: false });
      expect(server.latest.talk?.asked.verb).toBeUndefined();
      server.end(code, "https://two.test");
      expect([game.status, vi.getTimerCount()]).toEqual(["closed", 0]);
    });
  });

  test("a frame that can't be decoded is logged, and ends the game as failed", async () => {
    const { server, game } = await playing();
    const log = vi.spyOn(console, "error").mockImplementation(() => {});
    server.latest.socket.deliver(Uint8Array.of(2));
    expect([game.status, (await game.closed).code, server.latest.socket.closedWith]).toEqual(["failed", 1007, 1000]);
    expect(log).toHaveBeenCalledExactlyOnceWith(expect.stringContaining("Tickwire"), expect.any(Error));
  });

  test.each([
    [1006, 0, [500, 1000, 2000, ...Array(7).fill(4000), 30_000]],
    [1001, 0, [500, 1000, 2000, 4000, 8000, 16_000, 30_000]],
    [1001, 0.8, [300, 600, 1200, 2400, 4800, 9600, 18_000, 18_000]],
  ])("after %i, with a random %d, the waits are %j, and start again after a return", async (code, random, waits) => {
    vi.spyOn(Math, "random").mockReturnValue(random);
    const { server } = await playing();
    const waitAfter = (ending: number) => {
      const endedAtMs = performance.now();
      const { length } = server.connections;
      server.end(ending);
      while (server.connections.length === length) server.step();
      return server.latest.dialledAtMs - endedAtMs;
    };
    server.answer = "nothing";
    expect(waits.map((_, i) => waitAfter(i === 0 ? code : 1006))).toEqual(waits);
    server.answer = undefined;
    await server.run(200);
    expect(waitAfter(1006)).toBe(waits[0]);
  });

  test.each([
    [1006, {}, 4],
    [4002, {}, 4],
    [1013, {}, 1],
    [1006, { reconnect: false }, 1],
  ])("a first connect that gets %i with %j is tried %i times", async (code, options, tries) => {
    const server = Object.assign(new ModelServer(dialect), { answer: [code] });
    const connecting = server.dial(options);
    await server.run(4000);
    await expect(connecting).rejects.toMatchObject({ name: "JoinError", code });
    expect([server.connections.length, vi.getTimerCount()]).toEqual([tries, 0]);
  });

  test.each(["waiting", "dialling", "told of the drop"])("close() while %s ends the retries", async (when) => {
    const { server, game } = await playing();
    server.answer = "nothing";
    if (when === "told of the drop") game.onStatus(() => game.close());
    server.end();
    await server.run(when === "dialling" ? 600 : 0);
    game.close();
    expect([(await game.closed).code, game.status, vi.getTimerCount()]).toEqual([1000, "closed", 0]);
    if (when === "dialling") expect(server.latest.socket).toMatchObject({ sent: [], closedWith: 1000 });
  });

  test("the last status that each listener hears is the final one, though another closes the game", async () => {
    const { server, game } = await playing();
    const heard = vi.fn();
    game.onStatus(() => game.close());
    game.onStatus(heard);
    server.end();
    expect(heard).toHaveBeenLastCalledWith("closed");
  });

  describe("silence", () => {
    test.each([
      [{}, 5000],
      [{ silenceMs: 1500 }, 1500],
    ])("with %j abandons a link after %i ms, and leaves the seat held", async (options, ms) => {
      const { server, game } = await playing(options);
      server.silence();
      await server.run(ms - STEP_MS);
      expect(game.status).toBe("connected");
      await server.run(STEP_MS);
      expect([game.status, server.latest.socket.closedWith]).toEqual(["reconnecting", 4001]);
    });

    test("is not held against a server while the page was frozen", async () => {
      const { server, game } = await playing();
      const thaw = throttleTimers();
      server.step();
      // The overdue timers run first, and then the messages that have waited.
      vi.advanceTimersByTime(60_000);
      thaw();
      await server.run(10_000);
      expect([game.status, server.connections.length]).toEqual(["connected", 1]);
    });

    test("is not found in a tab whose timers run once a minute, for ten minutes", async () => {
      const { page, server, game } = await playing();
      page.setHidden(true);
      const unthrottle = throttleTimers();
      for (let step = 0; step < (10 * 60_000) / STEP_MS; step++) server.step();
      expect(vi.getTimerCount()).toBeLessThan(5);
      unthrottle();
      page.setHidden(false);
      await server.run(3000);
      expect([game.status, server.connections.length]).toEqual(["connected", 1]);
      const { pingsAtMs } = server.latest;
      const gaps = pingsAtMs.slice(1).map((atMs, i) => atMs - (pingsAtMs[i] as number));
      if (dialect.name === "catalog") expect([gaps.length > 1000, Math.max(...gaps) <= 600]).toEqual([true, true]);
    }, 30_000);
  });

  describe.each(["online", "visibilitychange"])("at %s", (event) => {
    test.each([0, 600])("a client that has been out for %i ms dials at once", async (ms) => {
      const { page, server, game } = await playing();
      server.answer = "nothing";
      server.end();
      await server.run(ms);
      const before = server.connections.length;
      page.fire(event);
      expect(server.connections.length).toBe(before + 1);
      server.answer = undefined;
      await server.run(2000);
      expect([game.status, server.connections.length]).toEqual(["connected", before + 1]);
    });

    test("a link that has died is given only 2 s", async () => {
      const { page, server, game } = await playing();
      server.silence();
      page.fire(event);
      await server.run(2000);
      expect(game.status).toBe("reconnecting");
    });
  });

  describe("4904", () => {
    const hosts = ({ connections }: ModelServer) => connections.map(({ socket }) => new URL(socket.url).host);

    test("is followed at once, and a later drop tries that node and the first in turn", async () => {
      const server = new ModelServer(dialect);
      const connecting = server.dial({ room: "den" });
      server.end(4904, "https://two.test/games/");
      expect(server.latest.socket.url).toBe("wss://two.test/games/arena?room=den");
      await server.run(200);
      await connecting;
      server.answer = [1006];
      server.end();
      await server.run(1600);
      expect(hosts(server).slice(0, 4)).toEqual(["game.test", "two.test", "two.test", "game.test"]);
    });

    test("and then a refusal names the node that refused", async () => {
      const server = new ModelServer(dialect);
      const failing = server.dial({}).catch((error) => error.message);
      server.end(4904, "http://two.test");
      server.end(4003, "banned");
      expect(await failing).toBe("Could not join ws://two.test/arena (4003: banned)");
    });

    test.each([
      ["ws://loop.test", 4],
      ["ftp://two.test", 1],
      ["http://[", 1],
      ["", 1],
    ])("to %j ends after %i connections", async (reason, count) => {
      const server = Object.assign(new ModelServer(dialect), { answer: [4904, reason] });
      await expect(server.join()).rejects.toMatchObject({ code: 4904 });
      expect(hosts(server)).toHaveLength(count);
    });

    test.each([
      ["http://two.test", false],
      ["WS://two.test", false],
      ["https://two.test", true],
      ["WSS://two.test", true],
    ])("from a server with TLS to %s is followed: %s", async (reason, follows) => {
      const server = new ModelServer(dialect);
      const connecting = server.dial({ url: "https://game.test" });
      server.end(4904, reason);
      await server.run(400);
      expect(await connecting.catch((error) => error)).toMatchObject(
        follows ? { status: "connected" } : { code: 4904 },
      );
      expect(hosts(server)).toEqual(follows ? ["game.test", "two.test"] : ["game.test"]);
    });

    test("ends a game that has TLS rather than take its secret to a node with none", async () => {
      const { server, game } = await playing({ url: "https://game.test" });
      server.end(4904, "http://two.test");
      expect([game.status, (await game.closed).code, hosts(server)]).toEqual(["closed", 4904, ["game.test"]]);
    });
  });

  describe("a token function", () => {
    test("is asked on each attempt, which fails if it throws or hangs", async () => {
      const log = vi.spyOn(console, "error").mockImplementation(() => {});
      let answerLate = (_: string) => {};
      const token = vi
        .fn(() => Promise.resolve("last"))
        .mockResolvedValueOnce("first")
        .mockRejectedValueOnce(new Error("offline"))
        .mockReturnValueOnce(new Promise((resolve) => (answerLate = resolve)));
      const { server, game } = await playing({ token });
      server.end();
      await server.run(14_000);
      answerLate("late");
      await server.run(200);
      expect(server.connections.map(({ talk }) => talk?.asked.token)).toEqual(["first", "last"]);
      expect([game.status, log.mock.calls.length]).toEqual(["connected", 1]);
    });

    test.each([
      [() => Promise.reject(new Error("signed out")), "signed out"],
      [() => undefined, "token is missing. Pass a string."],
      [() => new Promise(() => {}), "4001: no token came for 10 s"],
    ])("that fails makes a first connect reject (%$)", async (token, message) => {
      const server = new ModelServer(dialect);
      const connecting = server.dial({ token: token as never });
      await server.run(45_000);
      await expect(connecting).rejects.toThrow(message);
      expect([server.connections, vi.getTimerCount()]).toEqual([[], 0]);
    });
  });
});
