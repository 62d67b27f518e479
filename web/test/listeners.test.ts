import { expect, test, vi } from "vitest";
import { dial, drone, firstState, hit, myChange, pass, seated, useVirtualTime } from "./support/arena.ts";

useVirtualTime();

test.each([true, false])("each event fires once, in order, at its render time (drawing: %s)", async (drawing) => {
  const { game, next } = await seated();
  const start = performance.now();
  const heard: number[][] = [];
  game.on("Hit", ({ damage }) => heard.push([damage, performance.now() - start]));
  next({ appear: [hit(1), hit(2)] });
  next({ appear: [hit(3)] });
  next();
  for (let frame = 0; frame < 50; frame++) {
    pass(10);
    if (drawing) game.sample();
  }
  const near = (ms: number) => expect.closeTo(ms, -0.5);
  expect(heard).toEqual([
    [1, near(150)],
    [2, near(150)],
    [3, near(200)],
  ]);
  expect(game.sample().entities).toEqual({ Drone: [] });
});

test("onEvent gets every event straight after its update, those that came before connect() returned too", async () => {
  const { connecting, greet, update } = dial();
  greet();
  update(firstState(hit(1)));
  update({ appear: [hit(2)] });
  const game = await connecting;
  const heard: string[] = [];
  game.onUpdate(({ me }) => heard.push(`fuel ${me.fuel}`));
  game.onEvent(({ type, fields }) => type === "Hit" && heard.push(`hit ${fields.damage}`));
  update({ appear: [hit(3)], ...myChange({ fuel: 5 }) });
  expect(heard).toEqual(["hit 1", "hit 2", "fuel 5", "hit 3"]);
  game.onEvent(() => heard.push("late"));
  pass(1000);
  expect(heard).toHaveLength(4);
});

test("events that arrive before connect() returns wait for the page's listeners, as does a close", async () => {
  const { connecting, socket, greet, update } = dial({ delayMs: 0 });
  greet();
  update(firstState(hit(1)));
  update({ appear: [hit(2)] });
  socket.end(1000, "over");
  const game = await connecting;
  game.sample();
  const heard: unknown[] = [];
  game.on("Hit", ({ damage }) => heard.push(damage));
  game.closed.then(({ reason }) => heard.push(reason));
  await vi.advanceTimersByTimeAsync(0);
  expect(heard).toEqual([1, 2, "over"]);
});

test("an object is announced once, keeps its identity while netIds shift, and is seen off", async () => {
  const { game, next } = await seated(firstState(drone(1), drone(2)));
  const appeared: { x: number }[] = [];
  const gone: { x: number }[] = [];
  game.onAppear("Drone", (object) => appeared.push(object));
  game.onGone("Drone", (object) => gone.push(object));
  expect(appeared).toEqual([{ x: 1 }, { x: 2 }]);

  next({ gone: [2], appear: [drone(3)], changed: [{ netId: 2, fields: { x: 20 } }] });
  expect(gone).toEqual([]);
  pass(200);
  expect(appeared).toEqual([{ x: 1 }, { x: 20 }, { x: 3 }]);
  expect(gone.map((object) => appeared.indexOf(object))).toEqual([0]);
  expect(game.sample().entities.Drone.map((object) => appeared.indexOf(object))).toEqual([1, 2]);
});

test("a listener sees its update whole, and one that subscribes inside it is told only once", async () => {
  const { game, next } = await seated();
  const seen: number[] = [];
  const late: number[] = [];
  game.onAppear("Drone", ({ x }) => {
    seen.push(game.sample().me.fuel);
    if (x === 1) game.onAppear("Drone", (each) => late.push(each.x));
  });
  next({ appear: [drone(1), drone(2)], ...myChange({ fuel: 5 }) });
  pass(200);
  expect([seen, late]).toEqual([
    [5, 5],
    [1, 2],
  ]);
});

test("onUpdate fires on arrival, until it is unsubscribed", async () => {
  const { game, next } = await seated();
  const ticks: number[] = [];
  const stop = game.onUpdate(({ tick }) => ticks.push(tick));
  next();
  next();
  stop();
  next();
  expect(ticks).toEqual([6, 9]);
});

test("a listener that unsubscribes is not called for the rest of its update", async () => {
  const { game, next } = await seated();
  const once = vi.fn(() => stop());
  const stop: () => void = game.on("Hit", once);
  next({ appear: [hit(1), hit(2)] });
  pass(200);
  expect(once).toHaveBeenCalledExactlyOnceWith({ damage: 1 });
});

test("a listener that throws is logged, and harms neither the others nor the connection", async () => {
  const logged = vi.spyOn(console, "error").mockImplementation(() => {});
  const { game, socket, next } = await seated(firstState(drone(1)));
  const bug = new Error("a bug in the page");
  const fail = () => {
    throw bug;
  };
  const heard: number[] = [];
  game.onAppear("Drone", fail);
  game.onUpdate(fail);
  game.on("Hit", fail);
  game.on("Hit", ({ damage }) => heard.push(damage));
  next({ appear: [hit(1), hit(2)] });
  pass(200);
  expect(heard).toEqual([1, 2]);
  expect(socket.closedWith).toBeUndefined();
  expect(logged.mock.calls).toEqual(
    ["appear Drone", "update", "event Hit", "event Hit"].map((topic) => [expect.stringContaining(topic), bug]),
  );
});

test("a subscriber that throws in its first call is logged like any other, and stays subscribed", async () => {
  const logged = vi.spyOn(console, "error").mockImplementation(() => {});
  const { game, next } = await seated();
  const bug = new Error("a bug in the page");
  game.subscribe(() => {
    throw bug;
  });
  next();
  expect(logged.mock.calls.map(([, error]) => error)).toEqual([bug, bug]);
});

test("a listener may close the game, and the events that had arrived still fire in order", async () => {
  const { game, next } = await seated();
  const heard: number[] = [];
  game.on("Hit", ({ damage }) => {
    game.close();
    heard.push(damage);
  });
  next({ appear: [hit(1), hit(2)] });
  next({ appear: [hit(3)] });
  pass(60);
  expect(heard).toEqual([1, 2, 3]);
  expect(vi.getTimerCount()).toBe(0);
});

test("a type that the game lacks is an error that lists those it has", async () => {
  const { game } = await seated();
  expect(() => game.on("Drone" as never, () => {})).toThrow('no event type "Drone". Use one of: Hit, Refused.');
  expect(() => game.onAppear("Hit" as never, () => {})).toThrow('no object type "Hit". Use one of: player, Drone.');
  expect(() => game.onGone("drone" as never, () => {})).toThrow('no object type "drone"');
});

test("an object that is there at the start is announced before it is seen off, though its listener samples", async () => {
  const { game, next } = await seated(firstState(drone(1), drone(2)));
  const heard: string[] = [];
  next({ gone: [3] });
  game.onGone("Drone", ({ x }) => heard.push(`gone ${x}`));
  game.onAppear("Drone", ({ x }) => {
    // A slow listener, which keeps the timers waiting.
    vi.spyOn(performance, "now").mockReturnValue(performance.now() + 200);
    game.sample();
    heard.push(`appear ${x}`);
  });
  game.sample();
  expect(heard).toEqual(["appear 1", "appear 2", "gone 2"]);
});

test.each(["an input", "a guessed object's listener"])("%s may close the game, and no event is lost", async (who) => {
  const { game, next } = await seated();
  const heard: number[] = [];
  game.on("Hit", ({ damage }) => heard.push(damage));
  game.onAppear("Drone", () => game.close());
  game.guess("fire", (view) => view.spawn("Drone", { x: 0 }));
  game.drive("steer", () => void game.close());
  next({ appear: [hit(1)] });
  if (who === "an input") game.sample();
  else game.send.fire();
  await game.closed;
  expect([heard, vi.getTimerCount()]).toEqual([[1], 0]);
});
