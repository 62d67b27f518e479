import { expect, test } from "vitest";
import { pass, useVirtualTime } from "../support/arena.ts";
import { type Bullet, type Conditions, degreesOf, Sky, ship, stepsOf, turned } from "./sky.ts";

useVirtualTime();

/** A drone that moves one unit a millisecond, so that a frame's step is the time that the frame seems to take. */
function cruising(conditions: Conditions = {}) {
  const sky = new Sky(conditions);
  const drone = sky.add("Drone", ship(2));
  sky.onTick = () => (drone.x = (sky.tick * 1000) / sky.game.tickRate);
  pass(300);
  const xs = (ms: number) => sky.film(ms, ({ entities }) => entities.Drone[0]?.x as number);
  const bufferMs = () => {
    const lags = sky.film(1000, ({ tick }) => sky.tick + 0.5 - tick, 7);
    return (lags.reduce((a, b) => a + b) / lags.length / 60) * 1000 - 75;
  };
  return { sky, game: sky.game, drone, xs, bufferMs };
}

function expectEven(steps: number[], tolerance: number): void {
  expect(Math.min(...steps)).toBeGreaterThan(16 * (1 - tolerance));
  expect(Math.max(...steps)).toBeLessThan(16 * (1 + tolerance));
}

test.each([
  { seed: 11, drift: 0 },
  { seed: 222, drift: 0.01 },
  { seed: 3333, drift: -0.01 },
  { seed: 44, sendRate: 60 },
  { seed: 555, sendRate: 10 },
])("at 150 ms with ±30 ms of jitter, flight is even for a minute (%j)", (conditions) => {
  expectEven(stepsOf(cruising({ ...conditions, jitterMs: 30 }).xs(60_000)), 0.1);
});

test("the buffer shrinks on a clean link and grows on a rough one, unless it is fixed", () => {
  const [clean, rough, fixed] = [{}, { jitterMs: 70 }, { delayMs: 200 }].map((conditions) => {
    const { xs, bufferMs } = cruising(conditions);
    xs(30_000);
    expectEven(stepsOf(xs(5000)), 0.1);
    return bufferMs();
  });
  expect(clean).toBeLessThan(70);
  expect(rough).toBeGreaterThan(120);
  expect(rough).toBeLessThan(160);
  expect(fixed).toBeCloseTo(200, -0.5);
});

test.each([400, 3000, 20_000])("a stall of %i ms leaves the clock where it would have been", (ms) => {
  const { sky, xs, bufferMs } = cruising({ jitterMs: 30 });
  xs(3000);
  const before = bufferMs();
  sky.stall(ms);
  expect(Math.min(...stepsOf(xs(ms + 100)))).toBe(0);
  expectEven(stepsOf(xs(1000)), 0.1);
  expect(Math.abs(bufferMs() - before)).toBeLessThan(20);
});

test("a clean link that turns bad is even again within two seconds, and nothing goes backwards meanwhile", () => {
  const { sky, xs } = cruising({ rttMs: 0 });
  xs(30_000);
  sky.degrade({ rttMs: 150, jitterMs: 30 });
  expect(Math.min(...stepsOf(xs(2000)))).toBeGreaterThanOrEqual(0);
  expectEven(stepsOf(xs(20_000)), 0.1);
});

test("a Quat turns evenly along the shorter arc, whichever sign it is sent with", () => {
  const { sky, drone } = cruising({ delayMs: 100 });
  sky.onTick = () => {
    const { z, w } = turned(sky.tick * 40);
    const sign = sky.tick % 2 ? 1 : -1;
    drone.facing = { x: 0, y: 0, z: z * sign, w: w * sign };
  };
  pass(500);
  sky.film(500, ({ tick, entities }) => {
    const facing = entities.Drone[0]?.facing ?? turned(0);
    expect(Math.cos(((degreesOf(facing) - tick * 40) * Math.PI) / 180)).toBeCloseTo(1, 9);
    expect(Math.hypot(facing.z, facing.w)).toBeCloseTo(1, 9);
  });
});

test("nothing is drawn between the two ends of a teleport", () => {
  const { sky, drone, xs } = cruising();
  sky.onTick = () => {};
  const from = drone.x;
  xs(300);
  sky.teleport(drone, 5000);
  expect([...new Set(xs(500))]).toEqual([from, 5000]);
});

test("an object that rests and then moves starts on time", () => {
  const { sky, drone } = cruising({ jitterMs: 30 });
  sky.onTick = () => (drone.x = Math.max(0, sky.tick - 201));
  pass(500);
  sky.film(4000, ({ tick, entities }) => expect(entities.Drone[0]?.x).toBeCloseTo(Math.max(0, tick - 201)));
});

test("an object keeps moving until the frame in which it is gone", () => {
  const { sky, drone, xs } = cruising();
  setTimeout(() => sky.destroy(drone), 500);
  const seen = xs(1000).filter((x) => x !== undefined);
  expect(seen.length).toBeLessThan(50);
  expectEven(stepsOf(seen), 0.02);
});

test("a formula is computed on the clock from its since, while the server is quiet, and through a bounce", () => {
  const sky = new Sky({ jitterMs: 30 });
  const bullet: Bullet = { x: 0, y: 7, vx: 600, vy: 0, since: 31, owner: 2 };
  const xAt = (tick: number) => 10 * (tick < 200 ? tick - 31 : 369 - tick);
  sky.onTick = () => {
    if (sky.tick === 31) sky.add("Bullet", bullet);
    if (sky.tick === 200) Object.assign(bullet, { x: xAt(200), vx: -600, since: 200 });
  };
  let updates = 0;
  sky.game.onUpdate(({ tick, entities }) => {
    updates++;
    if (tick > 31) expect(entities.Bullet[0]?.x).toBeCloseTo(xAt(tick));
  });
  const frames = sky.film(5000, ({ tick, entities }) => ({ tick, seen: entities.Bullet.map(({ x, y }) => [x, y]) }), 5);
  for (const { tick, seen } of frames) expect(seen).toEqual(tick < 31 ? [] : [[expect.closeTo(xAt(tick)), 7]]);
  expect(Math.min(...stepsOf(frames.slice(30).map(({ tick }) => tick)))).toBeGreaterThan(0.25);
  expect(updates).toBeGreaterThan(4);
  expect(updates).toBeLessThan(8);
});

test("a formula that stops leaves its object at the new origin", () => {
  const sky = new Sky();
  const bullet = sky.add("Bullet", { x: 5, y: 0, vx: 600, vy: 0, since: 0 });
  sky.film(500, () => {});
  bullet.vx = 0;
  sky.film(500, () => {});
  expect([sky.game.sample().entities.Bullet, sky.game.latest.entities.Bullet]).toEqual([[bullet], [bullet]]);
});

test("with interpolation off each update shows as it arrives, and switching back never goes backwards", () => {
  const { sky, game, xs } = cruising({ jitterMs: 30 });
  game.interpolation = false;
  sky.film(500, (view) => expect(view).toEqual(game.latest));
  game.interpolation = true;
  expect(Math.min(...stepsOf(xs(200)))).toBe(0);
  expectEven(stepsOf(xs(500)), 0.1);
});

test("a command carries the time of the last frame, or the clock's own if there is no fresh one", () => {
  const { sky, game } = cruising({ delayMs: 100 });
  const stamped = () => game.send.fire() && sky.sent.at(-1)?.renderTick;
  expect(stamped()).toBeCloseTo(game.sample().tick);
  const drawn = game.sample().tick;
  pass(120);
  expect(stamped()).toBe(drawn);
  pass(880);
  expect(stamped()).toBeCloseTo(drawn + 60, 0);
});
