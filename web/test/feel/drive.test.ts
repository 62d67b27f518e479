import { expect, test, vi } from "vitest";
import { pass, useVirtualTime } from "../support/arena.ts";
import { type Conditions, degreesOf, type Ship, Sky, stepsOf, turned } from "./sky.ts";

useVirtualTime();

type Input = { speed: number; turn?: number };

/** A ship that moves `speed` units and `turn` degrees a second, by the same rule on both sides. */
function flying(conditions: Conditions = {}) {
  const sky = new Sky(conditions);
  const fly = (me: Ship, { speed, turn = 0 }: Input) => {
    me.x += speed / sky.game.tickRate;
    me.angle = (me.angle + turn / sky.game.tickRate + 360) % 360;
    Object.assign(me.facing, turned(degreesOf(me.facing) + turn / sky.game.tickRate));
  };
  const stick: { input: Input | undefined } = { input: { speed: 0 } };
  sky.onCommand = (name, params) => name === "fly" && fly(sky.me, params as Input);
  sky.game.guess("fly", (view, params) => fly(view.me, params));
  const stop = sky.game.drive("fly", () => stick.input);
  return {
    sky,
    game: sky.game,
    stick,
    stop,
    xs: (ms: number, frameMs = 16) => sky.film(ms, ({ me }) => me.x, frameMs),
  };
}

test.each([
  { tickRate: 60, sendRate: 20, frameMs: 16 },
  { tickRate: 60, sendRate: 20, frameMs: 4 },
  { tickRate: 60, sendRate: 20, frameMs: 110 },
  { tickRate: 10, sendRate: 10, frameMs: 7 },
  { tickRate: 120, sendRate: 30, frameMs: 33 },
])("at $tickRate Hz and $frameMs ms a frame, the ship answers in the next frame and flies evenly", (rates) => {
  const { frameMs, ...conditions } = rates;
  const { sky, stick, xs } = flying({ ...conditions, jitterMs: 30 });
  expect(xs(530, frameMs).at(-1)).toBe(0);
  stick.input = { speed: 1000 };
  const steps = stepsOf([0, ...xs(3000, frameMs)]);
  for (const step of steps) expect(step).toBeGreaterThan(0.79 * frameMs);
  for (const step of steps) expect(step).toBeLessThan(2 * frameMs);
  for (const step of steps.slice(600 / frameMs)) expect(step).toBeLessThan(1.01 * frameMs);
  stick.input = undefined;
  expect(xs(2000, frameMs).at(-1)).toBeCloseTo(sky.me.x);
});

test("one command goes for each tick, none without input or a link, and few after a long pause", () => {
  const { sky, game, stick, stop, xs } = flying();
  const sentIn = (act: () => unknown) => -sky.sent.length + (act() ? sky.sent.length : Number.NaN);
  expect(sentIn(() => xs(1010, 10))).toBe(60);
  stick.input = undefined;
  expect(sentIn(() => xs(1000))).toBe(0);
  stick.input = { speed: 1 };
  sky.status = "reconnecting";
  expect(sentIn(() => xs(1000))).toBe(0);
  sky.status = "connected";
  expect(sentIn(() => xs(60_000, 60_000))).toBeLessThanOrEqual(16);
  expect(() => game.drive("fire", () => ({}))).toThrow('"fly" is already driven');
  stop();
  expect(sentIn(() => xs(1000))).toBe(0);
});

test("with 255 commands pending, no step is sent", () => {
  const { sky, game, xs } = flying();
  sky.stall(5000);
  for (let i = 0; i < 250; i++) game.send.fire();
  xs(1000);
  expect(sky.sent).toHaveLength(255);
});

test("a correction to position, angle and Quat is smoothed away, and a teleport snaps", () => {
  const { sky, xs } = flying();
  xs(500);
  Object.assign(sky.me, { x: 100, angle: 320, facing: turned(-40) });
  const frames = sky.film(1500, ({ me }) => [me.x, (360 - me.angle) % 360, (360 - degreesOf(me.facing)) % 360]);
  for (const [i, whole] of [100, 40, 40].entries()) {
    const values = frames.map((frame) => frame[i] as number);
    expect(values.at(-1)).toBeCloseTo(whole, 2);
    expect(Math.min(...stepsOf(values))).toBeGreaterThan(-1e-6);
    expect(Math.max(...stepsOf(values))).toBeLessThan(0.16 * whole);
  }
  sky.teleport(sky.me, 5000);
  expect([...new Set(xs(500).map(Math.round))]).toEqual([100, 5000]);
});

test("a turn is predicted through the end of its range", () => {
  const { sky, stick } = flying();
  stick.input = { speed: 0, turn: -250 };
  for (const [i, [angle, facing]] of sky.film(1000, ({ me }) => [me.angle, degreesOf(me.facing)]).entries()) {
    expect(angle).toBeCloseTo(360 - 4 * (i + 1), 3);
    expect(facing).toBeCloseTo(360 - 4 * (i + 1), 3);
  }
});

test("in a stall the ship stops after half a second, and the backlog is then worked off without overshooting", () => {
  const { sky, stick, xs } = flying();
  stick.input = { speed: 1000 };
  xs(1000);
  const before = sky.sent.length;
  sky.stall(3000);
  const stalled = xs(3000);
  expect(sky.sent.length - before).toBeGreaterThan(25);
  expect(sky.sent.length - before).toBeLessThan(36);
  expect(Math.min(...stepsOf(stalled))).toBeGreaterThan(-1e-6);
  xs(300);
  expect(sky.inbox.length).toBeGreaterThan(20);

  let idleTicks = 0;
  let lastX = 0;
  sky.onTick = () => {
    if (sky.me.x === lastX) idleTicks++;
    lastX = sky.me.x;
  };
  xs(5000);
  expect(sky.inbox.length).toBeLessThanOrEqual(3);
  expect(idleTicks).toBeLessThanOrEqual(1);
  for (const step of stepsOf(xs(1000))) expect(step).toBeCloseTo(16, 3);
});

test("a guess is told the tick on which the server runs its step", () => {
  const { sky, game, stick, xs } = flying();
  const guessed = new Map<number, number>();
  const errors: number[] = [];
  game.guess("fly", (view, { speed }) => guessed.has(speed) || guessed.set(speed, view.tick));
  sky.onCommand = (_, { speed }) => errors.push(sky.tick - (guessed.get(speed as number) as number));
  for (let speed = 0; speed < 100; speed++) {
    stick.input = { speed };
    xs(17, 17);
  }
  expect(errors.length).toBeGreaterThan(90);
  expect(Math.max(...errors.map(Math.abs))).toBeLessThanOrEqual(1);
});

test("with prediction off, steps are sent and the ship waits for the server", () => {
  const { game, stick, xs } = flying();
  game.prediction = false;
  stick.input = { speed: 1000 };
  expect(xs(200).at(-1)).toBe(0);
  const late = xs(800).at(-1) as number;
  expect(late).toBeGreaterThan(650);
  game.prediction = true;
  expect(game.sample().me.x).toBeCloseTo(992, 3);
});

test("an input may call sample(), and one that throws is reported once", () => {
  const logged = vi.spyOn(console, "error").mockImplementation(() => {});
  const { sky, game, stop } = flying();
  stop();
  game.drive("fly", () => {
    if (game.sample().me.x > 100) throw new Error("a bug in the page");
    return { speed: 1000 };
  });
  sky.film(1000, () => {});
  pass(1000);
  expect(sky.me.x).toBeGreaterThan(80);
  expect(logged).toHaveBeenCalledExactlyOnceWith('Tickwire: the input for "fly" threw', expect.any(Error));
});
