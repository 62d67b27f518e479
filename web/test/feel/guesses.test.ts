import { describe, expect, test, vi } from "vitest";
import { pass, useVirtualTime } from "../support/arena.ts";
import { type Bullet, type Conditions, Sky, ship, stepsOf } from "./sky.ts";

useVirtualTime();

const changesOf = <T>(values: T[]) => values.filter((value, i) => i === 0 || value !== values[i - 1]);

function burning(conditions: Conditions = {}) {
  const sky = new Sky(conditions);
  sky.onCommand = () => (sky.me.fuel -= 10);
  const stop = sky.game.guess("fire", ({ me }) => (me.fuel -= 10));
  return { sky, game: sky.game, stop, fuels: (ms: number) => changesOf(sky.film(ms, ({ me }) => me.fuel, 4)) };
}

test("a guess shows at once, never in latest, and never flickers back", () => {
  const { game, fuels } = burning({ jitterMs: 30 });
  const seen = [];
  for (let shot = 1; shot <= 5; shot++) {
    game.send.fire();
    expect(game.sample().me.fuel).toBe(100 - 10 * shot);
    if (shot === 1) expect(game.latest.me.fuel).toBe(100);
    seen.push(...fuels(70));
  }
  expect([...seen, ...fuels(1000)]).toEqual([90, 80, 70, 60, 50, 50]);
  expect(game.latest.me.fuel).toBe(50);
});

test("a guess is replayed over newer state, and its field then rejoins the clock without going back", () => {
  const { sky, game, fuels } = burning();
  sky.onTick = () => sky.me.fuel++;
  fuels(500);
  game.send.fire();
  expect(game.sample().me.fuel).toBe(game.latest.me.fuel - 10);
  expect(Math.min(...stepsOf(fuels(1000)))).toBe(3);
  expect(game.sample().me.fuel).toBeLessThan(game.latest.me.fuel);
});

test("a refusal undoes a guess as soon as it arrives", () => {
  const { sky, game, fuels } = burning();
  sky.onCommand = () => "jammed";
  game.send.fire();
  for (; !sky.sent[0]?.outcome; pass(1)) expect(game.sample().me.fuel).toBe(90);
  expect(game.sample().me.fuel).toBe(100);
  expect(fuels(500)).toEqual([100]);
});

test("writes inside lists and records harm no state, and what is only read stays on the clock", () => {
  const sky = new Sky();
  const { game } = sky;
  const drone = sky.add("Drone", ship(2));
  sky.onTick = () => {
    drone.facing.x += 0.001;
  };
  pass(500);
  sky.onCommand = () => "no";
  game.guess("fire", ({ instance, me, players, entities }) => {
    for (const score of instance.scores) score.points++;
    instance.scores.push({ name: "Bo", points: 0 });
    for (const each of entities.Drone) each.id += each.facing.w;
    for (const each of players) each.facing.z = each === me ? 1 : -1;
  });
  game.send.fire();
  game.send.fire();
  pass(100);
  const view = game.sample();
  expect(view.instance.scores.map(({ points }) => points)).toEqual([2, 1, 0]);
  expect([view.me.facing.z, view.entities.Drone[0]?.id]).toEqual([1, 4]);
  expect(view.entities.Drone[0]?.facing.x).toBeLessThan((game.latest.entities.Drone[0]?.facing.x as number) - 0.002);
  expect(game.latest).toMatchObject({ instance: sky.instance, me: sky.me, entities: { Drone: [{ id: 2 }] } });
  pass(500);
  expect(game.sample()).toMatchObject({ instance: sky.instance, me: sky.me, entities: { Drone: [{ id: 2 }] } });
});

test.each<[string, (sky: Sky, me: object) => unknown]>([
  ["throws", () => JSON.parse("{")],
  ["samples and sends", ({ game }) => game.sample() && game.send.fire()],
  ["deletes a field", (_, me) => delete (me as { x?: number }).x],
  ["stores a value that holds itself", (_, me) => Object.assign(me, { facing: globalThis })],
])("a guess that %s is reported once, and leaves nothing behind", (_, misbehave) => {
  const logged = vi.spyOn(console, "error").mockImplementation(() => {});
  const { sky, game } = burning();
  sky.onCommand = () => {};
  sky.onTick = () => sky.me.y++;
  game.guess("fly", (view) => {
    view.me.fuel = 0;
    view.spawn("Bullet", { x: 0, y: 0 });
    misbehave(sky, view.me);
  });
  game.send.fly({ speed: 1 });
  game.send.fire();
  pass(100);
  expect(game.sample()).toMatchObject({ me: { fuel: 90, x: 0 }, entities: { Bullet: [] } });
  expect(sky.sent).toHaveLength(2);
  expect(logged).toHaveBeenCalledExactlyOnceWith('Tickwire: the guess for "fly" threw', expect.any(Error));
});

test("the switch and unsubscribing hide a guess at once", () => {
  const { game, stop } = burning();
  game.send.fire();
  game.prediction = false;
  expect(game.sample().me.fuel).toBe(100);
  game.prediction = true;
  expect(game.sample().me.fuel).toBe(90);
  stop();
  expect(game.sample().me.fuel).toBe(100);
  expect(() => game.guess("Fire" as never, () => {})).toThrow('no command "Fire". Use one of: fire, fly.');
});

describe("a guessed bullet", () => {
  const shot = (since: number, more: Partial<Bullet> = {}) => ({
    x: 0,
    y: 0,
    vx: 1000,
    vy: 0,
    since,
    owner: 1,
    ...more,
  });

  function shooting(conditions: Conditions = {}, guessed: (tick: number) => Partial<Bullet> = shot) {
    const sky = new Sky(conditions);
    const { game } = sky;
    const log: [string, Bullet][] = [];
    sky.onTick = () => sky.me.y++;
    sky.onCommand = () => sky.add("Bullet", shot(sky.tick));
    game.guess("fire", (view) => view.spawn("Bullet", guessed(view.tick)));
    game.onAppear("Bullet", (bullet) => log.push(["appear", bullet]));
    game.onGone("Bullet", (bullet) => log.push(["gone", bullet]));
    sky.film(500, () => {});
    return { sky, game, log, told: () => log.map(([what]) => what) };
  }

  test("flies at once, and becomes the real one with no jump", () => {
    const { sky, game, log, told } = shooting({ jitterMs: 30 });
    let real = shot(0);
    sky.onCommand = () => (real = sky.add("Bullet", shot(sky.tick, { y: 6 })));
    game.send.fire();
    const bullet = log[0]?.[1] as Bullet;
    expect(bullet).toMatchObject({ x: 0, y: 0 });
    const frames = sky.film(1500, ({ entities }) => {
      expect(entities.Bullet.map((each) => each === bullet)).toEqual([true]);
      return { ...bullet };
    });
    const steps = stepsOf([0, ...frames.map(({ x }) => x)]);
    expect(Math.min(...steps)).toBeGreaterThan(7);
    expect(Math.max(...steps)).toBeLessThan(17);
    expect(Math.max(...stepsOf(frames.map(({ y }) => y)))).toBeLessThan(1);
    expect(bullet).toEqual({ ...real, x: expect.closeTo(((game.sample().tick - real.since) * 1000) / 60) });
    expect(told()).toEqual(["appear"]);
    sky.destroy(real);
    pass(500);
    expect(told()).toEqual(["appear", "gone"]);
  });

  test("with no formula rests until the real one comes, and then follows it", () => {
    const { sky, game, log, told } = shooting({ formulas: false });
    let real = shot(0);
    sky.onCommand = () => (real = sky.add("Bullet", shot(sky.tick)));
    sky.onTick = () => (real.x += 10);
    game.send.fire();
    const xs = sky.film(1000, () => log[0]?.[1].x as number);
    expect([xs[8], Math.min(...stepsOf(xs)), told()]).toEqual([0, 0, ["appear"]]);
    expect(Math.max(...stepsOf(xs))).toBeLessThan(14);
    expect(xs.at(-1)).toBeCloseTo((game.sample().tick - real.since + 1) * 10);
  });

  test("does not fly backwards for long if it has got far ahead in a stall", () => {
    const { sky, game, log } = shooting();
    let real = shot(0);
    sky.onCommand = () => (real = sky.add("Bullet", shot(sky.tick)));
    sky.stall(4000);
    game.send.fire();
    sky.film(4600, () => {});
    const { tick } = game.sample();
    expect(log).toMatchObject([["appear", { x: expect.closeTo(((tick - real.since) * 1000) / 60) }]]);
  });

  test.each([
    ["is refused", () => "jammed"],
    ["makes none", () => {}],
  ])("goes if the command %s", (_, onCommand) => {
    const { sky, game, told } = shooting();
    sky.onCommand = onCommand;
    game.send.fire();
    pass(400);
    expect([told(), game.sample().entities.Bullet]).toEqual([["appear", "gone"], []]);
  });

  const unowned = (tick: number) => ({ x: 0, y: 0, vx: 1000, vy: 0, since: tick });

  test.each<[string, typeof unowned, Partial<Bullet>]>([
    ["its owner", shot, {}],
    ["its place", unowned, { y: 50 }],
    ["its heading", unowned, { vx: 900, vy: 400 }],
  ])("is told from another player's by %s", (_, guessed, other) => {
    const { sky, game, log } = shooting({}, guessed);
    sky.onCommand = () => [
      sky.add("Bullet", shot(sky.tick, { ...other, owner: 2 })),
      sky.add("Bullet", shot(sky.tick, { y: 5 })),
    ];
    game.send.fire();
    pass(1000);
    expect(log.map(([what, { owner }]) => `${what} ${owner}`)).toEqual(["appear 1", "appear 2"]);
  });

  test.each<[string, typeof unowned, Partial<Bullet>]>([
    ["has another owner", shot, {}],
    ["is far off", unowned, { y: 900 }],
  ])("does not become one that %s, though its own never comes", (_, guessed, other) => {
    const { sky, game, told } = shooting({}, guessed);
    sky.onCommand = () => sky.add("Bullet", shot(sky.tick, { ...other, owner: 2 }));
    game.send.fire();
    pass(1000);
    expect(told().sort()).toEqual(["appear", "appear", "gone"]);
  });

  test("each of a volley finds its own, and later guesses see them", () => {
    const { sky, game, log, told } = shooting();
    sky.onCommand = (name) => name === "fire" && [100, 0, -100].map((vy) => sky.add("Bullet", shot(sky.tick, { vy })));
    game.guess("fire", (view) => [-100, 0, 100].map((vy) => view.spawn("Bullet", shot(view.tick, { vy }))));
    game.guess("fly", ({ me, entities }) => (me.fuel = entities.Bullet.length));
    game.send.fire();
    game.send.fly({ speed: 0 });
    expect(game.sample().me.fuel).toBe(3);
    pass(1000);
    expect([told().length, log.map(([, { vy }]) => vy)]).toEqual([3, [-100, 0, 100]]);
  });
});
