import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { SEEDED } from "./support/arbitraries.ts";
import { drone, firstState, myChange, pass, seated, useVirtualTime } from "./support/arena.ts";

useVirtualTime();

test("sample() is two send intervals behind, blends positions, and steps the rest", async () => {
  const { game, next } = await seated();
  next(myChange({ x: 10, fuel: 900 }));
  next(myChange({ x: 30 }));
  expect(game.latest.me).toMatchObject({ x: 30, fuel: 900 });
  expect(game.sample()).toMatchObject({ tick: expect.closeTo(3), me: { x: expect.closeTo(0), fuel: 1000 } });
  pass(25);
  expect(game.sample()).toMatchObject({ tick: expect.closeTo(4.5), me: { x: expect.closeTo(5), fuel: 1000 } });
  pass(50);
  expect(game.sample()).toMatchObject({ tick: expect.closeTo(7.5), me: { x: expect.closeTo(20), fuel: 900 } });
  pass(500);
  expect(game.sample().me.x).toBe(30);
  expect(game.sample().players[0]).toBe(game.sample().me);
});

test("with no delay, sample() is the newest state", async () => {
  const { game, next } = await seated(firstState(), { delayMs: 0 });
  next(myChange({ x: 10 }));
  expect(game.sample().me.x).toBe(10);
});

test("an angle turns the short way, in both directions, and stays in its range", async () => {
  const { game, next } = await seated();
  next(myChange({ angle: 15 }));
  next(myChange({ angle: 340 }));
  const angles = Array.from({ length: 10 }, () => {
    pass(10);
    return Math.round(game.sample().me.angle) % 360;
  });
  expect(angles).toEqual([355, 0, 5, 10, 15, 8, 1, 354, 347, 340]);
});

test("a new object does not slide in from the place of the one whose netId it takes", async () => {
  const { game, next } = await seated(firstState(drone(1)));
  next({ gone: [2], appear: [drone(900)] });
  const places = new Set<number | undefined>();
  for (let frame = 0; frame < 20; frame++) {
    pass(10);
    places.add(game.sample().entities.Drone[0]?.x);
  }
  expect([...places]).toEqual([1, 900]);
});

test("the tick runs on through a quiet second, and a move after it takes one send interval", async () => {
  const { game, update } = await seated();
  pass(600);
  expect(game.sample().tick).toBeCloseTo(33);
  pass(400);
  update({ delta: 60, ...myChange({ x: 10 }) });
  pass(40);
  expect(game.sample().me.x).toBe(0);
  pass(35);
  expect(game.sample().me.x).toBeCloseTo(5);
});

test("the tick stops a second past the newest update", async () => {
  const { game } = await seated();
  pass(5000);
  expect(game.sample().tick).toBeCloseTo(63);
});

test("steady flight looks steady through jitter and a server whose clock drifts", async () => {
  const jitters = fc.array(fc.nat(40), { minLength: 200, maxLength: 200 });
  const property = fc.asyncProperty(jitters, fc.integer({ min: 49, max: 51 }), async (lateMs, intervalMs) => {
    const { game, update } = await seated();
    for (const [i, late] of lateMs.entries()) {
      setTimeout(() => update(myChange({ x: (i + 1) * intervalMs * 0.5 })), (i + 1) * intervalMs + late);
    }
    pass(500);
    for (let frame = 0; frame < 500; frame++) {
      const before = game.sample().me.x;
      pass(16);
      expect(Math.abs(game.sample().me.x - before - 8)).toBeLessThan(1);
    }
    vi.clearAllTimers();
  });
  await fc.assert(property, { ...SEEDED, numRuns: 10 });
});

test("after a server loses time, the tick never runs backwards and blending returns", async () => {
  const { game, next } = await seated();
  pass(3000);
  let { tick } = game.sample();
  for (let x = 10; x <= 400; x += 10) {
    next(myChange({ x }));
    expect(game.sample().tick).toBeGreaterThanOrEqual(tick);
    tick = game.sample().tick;
  }
  pass(25);
  expect(game.sample()).toMatchObject({ tick: expect.closeTo(118.5), me: { x: expect.closeTo(385) } });
});

// An update is let go as it is shown, so the objects that are yet to be announced measure the buffer.
test.each([
  ["whose timers have stalled", 50],
  ["that gets a backlog all at once", 0],
])("a page that draws nothing and %s buffers only a few updates", async (_, intervalMs) => {
  let nowMs = 0;
  vi.spyOn(performance, "now").mockImplementation(() => nowMs);
  const { game, update } = await seated(firstState(drone(0)));
  let shown = 0;
  game.onAppear("Drone", () => {
    shown++;
  });
  for (let x = 1; x <= 2000; x++) {
    nowMs += intervalMs;
    update({ gone: [2], appear: [drone(x)] });
    expect(x - shown).toBeLessThan(5);
  }
});
