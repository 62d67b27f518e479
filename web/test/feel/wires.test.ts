// Guesses and driving on top of each wire's own decoder and acks.

import { expect, test } from "vitest";
import * as catalog from "../catalog/support/game.ts";
import * as packed from "../support/arena.ts";
import { pass, useVirtualTime } from "../support/arena.ts";

useVirtualTime();

type Client = Awaited<ReturnType<typeof packed.seated>>["game"];

/** `answer` acknowledges some commands, and with them may bring a drone, or refuse the last. */
const WIRES = {
  async packed() {
    const { game, next } = await packed.seated();
    const answer = (ack: number, fuel: number, droneX?: number) =>
      next({
        ack,
        ...packed.myChange({ fuel }),
        appear: [droneX ? packed.drone(droneX) : packed.refused(ack - 1, "no")],
      });
    return { game, answer };
  },
  async catalog() {
    const { game, next } = await catalog.seated();
    const answer = (ack: number, fuel: number, droneX?: number) => {
      const brought = droneX
        ? catalog.entities("Drone", { enters: [catalog.drone(9, droneX)] })
        : catalog.events(["Refused", { command: ack, reason: "no" }]);
      next([brought, catalog.self(ack, fuel)]);
    };
    return { game: game as Client, answer };
  },
};

test.each(Object.entries(WIRES))("on the %s wire, a guess is retired by its ack or its refusal", async (_, seated) => {
  const { game, answer } = await seated();
  game.guess("fire", (view) => {
    view.me.fuel -= 10;
    view.spawn("Drone", { x: view.me.fuel });
  });
  game.send.fire();
  game.send.fire();
  const { me, entities } = game.sample();
  const [first] = entities.Drone;
  expect([me.fuel, entities.Drone]).toEqual([980, [{ x: 990 }, { x: 980 }]]);
  answer(1, 900, 992);
  expect([game.sample().me.fuel, entities.Drone]).toEqual([890, [{ x: 990 }, { x: 890 }]]);
  answer(2, 900);
  expect([game.sample().me.fuel, entities.Drone]).toEqual([900, [{ x: 990 }]]);
  pass(500);
  expect(game.sample().entities.Drone).toEqual(game.latest.entities.Drone);
  expect(entities.Drone[0]).toBe(first);
});

test("on the catalog wire, an angle within a record adds no field to a driven player", async () => {
  const json = catalog.arena();
  json.archetypes.player.fields[0].name = "turret.angle";
  const enters = [catalog.ada(undefined, { "turret.angle": 90 })];
  const first = [catalog.theInstance(), catalog.entities("player", { enters }), catalog.self(0, 1000)];
  const { game } = await catalog.seated(first, { game: json });
  game.guess("steer", () => {});
  game.drive("steer", () => ({ turn: 0 }));
  expect(game.sample().me).toEqual(game.latest.me);
});

test.each(Object.entries(WIRES))("on the %s wire, steps are predicted from params as sent", async (_, seated) => {
  const { game } = await seated();
  game.guess("steer", ({ me }, { turn }) => (me.x += turn + 1));
  game.drive("steer", () => ({ turn: -50 }));
  for (let frame = 1; frame <= 20; frame++) {
    pass(10);
    expect(game.sample().me.x).toBeCloseTo(0.6 * frame);
  }
  game.close();
  expect(game.sample().me.x).toBe(0);
});
