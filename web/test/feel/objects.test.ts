// What a page may do with the objects of sample(), whose coordinates and angles are accessors.

import { reactive } from "@vue/reactivity";
import { expect, test, vi } from "vitest";
import { Mirror } from "../../src/client/mirror.ts";
import { ada, drone, firstState, hit, myChange, pass, seated, useVirtualTime } from "../support/arena.ts";

useVirtualTime();

test("an object on its way can be listed, copied, written as JSON and wrapped in a proxy", async () => {
  const { game, next } = await seated();
  next(myChange({ x: 10, angle: 354 }));
  pass(75);
  const { me } = game.sample();
  const wanted = { ...ada, x: expect.closeTo(5), angle: expect.closeTo(352) };
  const copies = [{ ...me }, structuredClone(me), JSON.parse(JSON.stringify(me)), { ...reactive(me) }];
  expect(me).toStrictEqual(wanted);
  pass(500);
  expect(game.sample().me.x).toBe(10);
  for (const copy of copies) {
    expect(copy).toStrictEqual(wanted);
    expect(Reflect.ownKeys(copy).sort()).toEqual(Object.keys(ada).sort());
  }
});

test("the objects of latest have no accessors, so a console shows their values", async () => {
  const { game, next } = await seated();
  next(myChange({ x: 10 }));
  expect(Object.getOwnPropertyDescriptor(game.latest.me, "x")).toMatchObject({ value: 10 });
});

test("a coordinate that a guess leaves out is undefined until the real object comes", async () => {
  const { game, next } = await seated();
  game.guess("fire", (view) => view.spawn("Drone", {}));
  game.send.fire();
  const [guessed] = game.sample().entities.Drone;
  expect(guessed).toStrictEqual({});
  next({ ack: 1, appear: [drone(7)] });
  pass(500);
  expect([game.sample().entities.Drone.length, guessed]).toStrictEqual([1, { x: 7 }]);
});

test("a frame that reaches an update is drawn once, and before its listeners are called", async () => {
  const { game, next } = await seated(firstState());
  const heardAt: number[] = [];
  const { me } = game.sample();
  game.on("Hit", () => heardAt.push(me.x));
  next({ ...myChange({ x: 10 }), appear: [hit(1)] });
  next(myChange({ x: 30 }));
  // Time passes with no timer, so that it is the frame that reaches the update.
  vi.spyOn(performance, "now").mockReturnValue(performance.now() + 75);
  const draw = vi.spyOn(Mirror.prototype, "draw");
  game.sample();
  expect([draw.mock.calls.length, heardAt]).toEqual([1, [expect.closeTo(20)]]);
});
