// Objects whose changes a server holds back for some sends.

import { expect, test } from "vitest";
import { pass, useVirtualTime } from "../support/arena.ts";
import { type Ship, Sky, ship, stepsOf } from "./sky.ts";

useVirtualTime();

const FRAME_MS = 16;
/** How far a drone flies in a frame, at a unit a tick. */
const PACE = (FRAME_MS * 60) / 1000;

/** A drone that flies and turns by one unit a tick, and is told of once in `band.sends` sends. */
function flying(holdTicks: number, pick = (sky: Sky): Ship => sky.add("Drone", ship(2))) {
  const sky = new Sky({ holdTicks, delayMs: 100 });
  const drone = pick(sky);
  const band = { sends: 4 };
  let toldAt = sky.tick - (sky.tick % 3);
  sky.onTick = () => {
    if (sky.tick % 3 !== 0 || sky.tick - toldAt < 3 * band.sends) return;
    drone.x += sky.tick - toldAt;
    drone.angle = sky.tick % 360;
    toldAt = sky.tick;
  };
  sky.film(1000, () => 0);
  const film = (ms: number) => sky.film(ms, ({ entities }) => entities.Drone[0]?.x as number, FRAME_MS);
  return { sky, drone, band, film };
}

function expectEven(steps: number[]): void {
  expect(Math.min(...steps)).toBeGreaterThan(0.98 * PACE);
  expect(Math.max(...steps)).toBeLessThan(1.02 * PACE);
}

test("without holdTicks, an object that is told of in every fourth send stands and jumps by turns", () => {
  const steps = stepsOf(flying(0).film(2000));
  expect([Math.min(...steps), Math.max(...steps)]).toEqual([0, expect.closeTo(4 * PACE, 1)]);
});

test("with it, the object flies and turns at an even pace, three sends later", () => {
  const { sky, film } = flying(12);
  expectEven(stepsOf(film(2000)));
  const angles = sky.film(6000, ({ entities }) => entities.Drone[0]?.angle as number, FRAME_MS);
  expectEven(stepsOf(angles).map((step) => (step + 360) % 360));
  const { tick, entities } = sky.game.sample();
  expect(entities.Drone[0]?.angle).toBeCloseTo((tick - 9) % 360);
});

test("an object that changes band never goes backwards or jumps, and is soon even again", () => {
  const { band, film } = flying(12);
  const xs = film(500);
  for (const sends of [1, 4, 2, 4, 3, 1, 2]) {
    band.sends = sends;
    xs.push(...film(700));
    const settled = film(500);
    expectEven(stepsOf(settled));
    xs.push(...settled);
  }
  expect(Math.min(...stepsOf(xs))).toBeGreaterThanOrEqual(0);
  // Coming nearer, it makes up its three sends of lateness within one.
  expect(Math.max(...stepsOf(xs))).toBeLessThan(4.1 * PACE);
});

test("a change after a long rest takes holdTicks, from the usual start", () => {
  const sky = new Sky({ holdTicks: 12, delayMs: 100 });
  const drone = sky.add("Drone", ship(2));
  sky.film(2000, () => 0);
  drone.x = 12;
  const startTick = sky.tick - (sky.tick % 3);
  for (const [tick, x] of sky.film(1000, (view) => [view.tick, view.entities.Drone[0]?.x] as [number, number])) {
    expect(x).toBeCloseTo(Math.min(Math.max(tick - startTick, 0), 12));
  }
});

test("a teleport cuts a blend short", () => {
  const { sky, drone, film } = flying(12);
  sky.onTick = () => {};
  sky.teleport(drone, 5000);
  const xs = film(1000);
  expect(xs.filter((x) => x > 100 && x !== 5000)).toEqual([]);
  expect(xs.at(-1)).toBe(5000);
});

test("an object that is about to go keeps its pace until it does", () => {
  const { sky, drone, film } = flying(12);
  sky.destroy(drone);
  const xs = film(1000);
  expect(xs.at(-1)).toBeUndefined();
  expectEven(stepsOf(xs.filter((x) => x !== undefined)));
});

test("the viewer's own player is never held back", () => {
  const { sky } = flying(12, ({ me }) => me);
  const steps = stepsOf(sky.film(2000, ({ me }) => me.x, FRAME_MS));
  expect([Math.min(...steps), Math.max(...steps)]).toEqual([0, expect.closeTo(4 * PACE, 1)]);
});

test("with interpolation off, each change is shown whole as it arrives", () => {
  const { sky } = flying(12);
  sky.game.interpolation = false;
  pass(250);
  const gaps = sky.film(
    1000,
    ({ entities }) => (entities.Drone[0]?.x as number) - (sky.game.latest.entities.Drone[0]?.x as number),
  );
  expect(new Set(gaps)).toEqual(new Set([0]));
});
