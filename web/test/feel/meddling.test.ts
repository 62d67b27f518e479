// A page that does everything at the worst moment, from its frames and from its listeners.

import fc from "fast-check";
import { expect, test, vi } from "vitest";
import type { GuessView } from "../../src/client/api.ts";
import { pass, useVirtualTime } from "../support/arena.ts";
import { type Bullet, type Ship, Sky, type SkyShape, ship } from "./sky.ts";

useVirtualTime();

const shot = (since: number): Bullet => ({ x: 0, y: 0, vx: 600, vy: 0, since, owner: 1 });

const GUESSES: ((view: GuessView<SkyShape>) => unknown)[] = [
  (view) => view.spawn("Bullet", shot(view.tick)),
  (view) => [view.spawn("Drone", ship(7)), view.spawn("Bullet", shot(view.tick))],
  (view) => view.me.fuel % 20 === 0 && view.spawn("Bullet", shot(view.tick)),
  ({ instance, me }) => [instance.scores.push({ name: "Bo", points: me.fuel-- }), me.facing.z++],
  ({ entities }) => [...entities.Drone, ...entities.Bullet].map((each) => each.x++),
];

function movesIn(sky: Sky): (() => unknown)[] {
  const { game } = sky;
  const alive: object[] = [];
  const reactions = [
    () => alive.push(sky.add("Bullet", shot(sky.tick))) && sky.me.fuel--,
    () => "no",
    () => alive.splice(0).map((each) => sky.destroy(each)),
  ];
  let stopGuessing = () => {};
  let stopDriving = () => {};
  return [
    ...Array(4).fill(() => game.send.fire()),
    () => game.sample(),
    ...GUESSES.map((guess) => () => (stopGuessing = game.guess("fire", guess))),
    ...GUESSES.slice(0, 1).map((guess) => () => game.guess("fly", guess)),
    ...reactions.map((reaction) => () => (sky.onCommand = reaction)),
    () => stopGuessing(),
    () => stopDriving(),
    () => {
      stopDriving();
      stopDriving = game.drive("fly", () => ({ speed: 1 }));
    },
    () => (game.prediction = !game.prediction),
    () => (game.interpolation = !game.interpolation),
    () => alive.push(sky.add("Drone", ship(9))),
    () => alive.map((each) => (each as Ship).y++),
    () => sky.teleport(sky.me, sky.me.x + 50),
    () => sky.stall(400),
  ];
}

test("whatever it does, it hears of each object once, and its view ends as the server's", () => {
  const logged = vi.spyOn(console, "error");
  const picks = fc.array(fc.nat(1000), { minLength: 60, maxLength: 60 });
  const property = fc.property(picks, picks, (outside, inside) => {
    const sky = new Sky({ jitterMs: 30 });
    const { game } = sky;
    const moves = movesIn(sky);
    const move = (pick: number | undefined) => pick !== undefined && moves[pick % moves.length]?.();
    const sprites = new Set<object>();
    const later = [...inside];
    for (const type of ["Drone", "Bullet"] as const) {
      game.onAppear(type, (object) => expect(sprites.size + 1).toBe(sprites.add(object).size));
      game.onGone(type, (object) => expect(sprites.delete(object)).toBe(true));
      game.onAppear(type, () => move(later.pop()));
      game.onGone(type, () => move(later.pop()));
    }
    game.onUpdate(() => move(later.pop()));
    for (const pick of outside) {
      move(pick);
      pass(pick % 40);
      if (pick % 3 === 0) game.sample();
    }
    later.length = 0;
    pass(5000);
    game.interpolation = false;
    game.prediction = false;
    const { tick: _, ...shown } = game.sample();
    const { Drone, Bullet } = shown.entities;
    expect(new Set([...Drone, ...Bullet])).toEqual(sprites);
    expect(shown).toMatchObject({ instance: sky.instance, me: sky.me });
    const states = (objects: readonly object[]) =>
      objects.map((each) => JSON.stringify({ ...each, x: 0 }, ["id", "y", "vx", "since", "owner"])).sort();
    expect([states(Drone), states(Bullet)]).toEqual(Object.values(game.latest.entities).map(states));
    expect(Drone.filter(({ x }) => x !== 0)).toEqual([]);
    for (const { x, since } of Bullet) expect(x).toBeCloseTo(10 * (game.sample().tick - since));
    expect(logged.mock.calls).toEqual([]);
    vi.clearAllTimers();
  });
  fc.assert(property, { seed: 4, numRuns: 25, endOnFailure: true });
}, 30_000);
