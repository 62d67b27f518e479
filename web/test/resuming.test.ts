import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import type { Json } from "./catalog/support/vectors.ts";
import { SEEDED } from "./support/arbitraries.ts";
import { useVirtualTime } from "./support/arena.ts";
import { dialects } from "./support/dialects.ts";
import { isRefused, ModelServer, STEP_MS } from "./support/model-server.ts";

useVirtualTime();

const outcomeOf = (serial: number) =>
  isRefused(serial) ? { ok: false, status: "refused", reason: `no ${serial}` } : { ok: true, status: "applied" };
const serials = (count: number) => Array.from({ length: count }, (_, serial) => serial);

describe.each(dialects)("on the $name wire", (dialect) => {
  test("a game carries on after a drop, with the same instance and player and on the same clock", async () => {
    const server = new ModelServer(dialect);
    const game = await server.join();
    const heard: string[] = [];
    game.onStatus((status: string) => heard.push(`${status} at ${game.latest.me.x}`));
    game.onGone("player", () => heard.push("a player is gone"));
    game.onGone("Drone", () => heard.push("gone"));
    game.onAppear("Drone", () => heard.push("appear"));
    game.closed.then(() => heard.push("closed"));
    const { me, instance, entities } = game.sample();
    const [drone] = entities.Drone;

    server.end();
    server.x = 500;
    const shownXs = new Set();
    for (let step = 0; step < 40; step++) {
      await server.run(STEP_MS);
      shownXs.add(game.sample().me.x);
    }

    const view = game.sample();
    expect(heard).toEqual(["appear", "reconnecting at 0", "connected at 500", "gone", "appear"]);
    expect([view.me === me, view.instance === instance, view.entities.Drone[0] === drone]).toEqual([true, true, false]);
    expect([...shownXs]).toEqual([0, 500]);
    expect([view.players.length, view.entities.Drone]).toEqual([1, [drone]]);
    expect([game.latest.tick, server.seats.length]).toEqual([server.tick - server.seats[0].seatedAt, 1]);
  });

  test("a command whose answer was lost is not sent again, and keeps its refusal", async () => {
    const server = new ModelServer(dialect);
    const game = await server.join();
    const mark = (serial: number) => game.send.mark({ at: 5, serial });
    server.latest.down = false;
    const outcomes = serials(5).map(mark);
    await server.run(STEP_MS);
    outcomes.push(mark(5));
    server.end();
    outcomes.push(mark(6));
    await server.run(1000);
    const [{ marks, seatedAt }] = server.seats;
    expect(marks).toEqual(serials(7).map((serial) => ({ serial, at: seatedAt + 5 })));
    expect(await Promise.all(outcomes)).toEqual(serials(7).map(outcomeOf));
  });

  const action = fc.oneof(
    { weight: 3, arbitrary: fc.record({ send: fc.constantFrom(1, 9, 120, 300) }) },
    { weight: 4, arbitrary: fc.record({ steps: fc.integer({ min: 1, max: 3 }) }) },
    { weight: 3, arbitrary: fc.constant({ redial: true }) },
    { weight: 4, arbitrary: fc.record({ cut: fc.constantFrom("closed", "silent", "one way") }) },
  );

  test("wherever the link is cut, each command is consumed once, in order, and settled rightly", async () => {
    const cutsAt = new Set<string>();
    const actions = fc.array(action, { minLength: 15, maxLength: 30 });
    const property = fc.asyncProperty(actions, fc.constantFrom(40, 255), async (script: Json[], commandsPerStep) => {
      vi.spyOn(Math, "random").mockReturnValue(0.5);
      const server = Object.assign(new ModelServer(dialect), { commandsPerStep });
      const game = await server.join();
      const outcomes: unknown[] = [];
      const runUntil = async (done: () => boolean) => {
        for (let step = 0; step < 600 && !done(); step++) await server.run(STEP_MS);
      };
      let issued = 0;
      for (const { send = 0, steps = 0, redial, cut } of script) {
        for (const serial of serials(issued < 1000 ? send : 0).map(() => issued++)) {
          game.send.mark({ at: serial, serial }).then((outcome: unknown) => outcomes.push(outcome));
        }
        await server.run(steps * STEP_MS);
        const { latest } = server;
        while (redial && !latest.down && server.latest === latest) vi.advanceTimersToNextTimer();
        const { down, seat, first, read } = server.latest;
        if (cut && down) cutsAt.add(seat ? (first ?? "playing") : `read ${read}`);
        if (cut === "closed") server.end();
        if (cut === "silent") server.silence();
        if (cut === "one way") server.latest.down = false;
      }
      await runUntil(() => outcomes.length === issued && server.latest.down && game.status === "connected");
      const [{ marks, seatedAt }] = server.seats;
      expect(marks.map(({ serial, at }) => [serial, at - seatedAt]).join()).toBe(
        serials(issued)
          .map((n) => [n, n])
          .join(),
      );
      expect(JSON.stringify(outcomes)).toBe(JSON.stringify(serials(issued).map(outcomeOf)));
      expect([game.latest.tick, game.latest.entities.Drone.length]).toEqual([server.tick - seatedAt, 1]);
      game.close();
    });
    await fc.assert(property, { ...SEEDED, numRuns: 40 });
    expect([...cutsAt].sort()).toEqual(["playing", "read -1", "read 0", "resumed"]);
  });

  test.each([0, 1, 2])("a first connect that is cut after %i steps takes one seat", async (steps) => {
    const server = new ModelServer(dialect);
    const connecting = server.dial();
    await server.run(steps * STEP_MS);
    server.latest.down = false;
    await server.run(STEP_MS);
    server.end();
    await server.run(1000);
    const game = await connecting;
    expect([server.connections.length, server.seats.length, game.reclaimed]).toEqual([2, 1, false]);
    expect(game.latest.tick).toBe(server.tick - server.seats[0].seatedAt);
  });

  test("a seat that has gone settles the commands that waited", async () => {
    const server = new ModelServer(dialect);
    const game = await server.join();
    server.end();
    server.seats = [];
    const outcome = game.send.mark({ at: 0, serial: 0 });
    await server.run(1000);
    expect([game.status, await game.closed]).toEqual(["seatLost", { code: 4903, reason: "the seat is gone" }]);
    expect(await outcome).toEqual({
      ok: false,
      status: "lost",
      reason: "the connection closed (4903: the seat is gone)",
    });
  });
});
