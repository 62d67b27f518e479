import { expect, test, vi } from "vitest";
import { pass, useVirtualTime } from "../support/arena.ts";
import { ScriptedSocket } from "../support/scripted-socket.ts";
import {
  ada,
  answer,
  arena,
  dial,
  drone,
  entities,
  firstFrame,
  kick,
  RESET,
  START,
  seated,
  self,
  theInstance,
  triangle,
  withRegion,
} from "./support/game.ts";

useVirtualTime();

const [FIRST, SECOND] = ["11".repeat(16), "22".repeat(16)];

/** Waits for the next attempt, and answers it a hundred ticks on. */
function retry(options = {}) {
  const { latest } = ScriptedSocket;
  while (ScriptedSocket.latest === latest) pass(10);
  return answer({ start: START + 100, resumeToken: SECOND, ...options });
}

test("HELLO has one token of the client's own until a WELCOME, and then the newest of the server's", () => {
  const first = dial();
  first.socket.end(1006);
  const second = retry({ resumeToken: FIRST });
  expect(first.hello()).toMatchObject({ caps: 2 ** 31, resumeToken: second.hello().resumeToken });
  expect(first.hello().resumeToken).toMatch(/[^0]/);
  second.greet();
  second.socket.end(1006);
  const third = retry();
  expect(third.hello()).toMatchObject({ caps: 0, resumeToken: FIRST, knowsCatalog: true });
  third.greet();
  third.socket.end(1006);
  expect(retry().hello().resumeToken).toBe(SECOND);
});

test("a KICK that allows a return is not answered with anything that gives the seat up", async () => {
  const { game, socket, byes } = await seated(firstFrame(), { resumeToken: FIRST });
  socket.deliver(kick(1013, "too far behind"));
  expect([game.status, byes(), socket.closedWith]).toEqual(["reconnecting", [], 4001]);
});

test("a return pings as a new session does, and sends no command until its state is whole", async () => {
  const { game, socket, next } = await seated(firstFrame(entities("Drone", { enters: [drone(9, 1)] })), {
    resumeToken: FIRST,
  });
  const outcome = game.send.fire();
  next([{ block: "ACKS", acks: [{ seq: 1, reason: 1 }] }]);
  socket.end(1006);
  const { greet, frame, pings, commands } = retry();
  greet();
  frame([theInstance(), entities("player", { enters: [ada()] })], { flags: RESET });
  expect([pings()[0]?.[1], commands(), game.status]).toEqual([0, [], "reconnecting"]);
  frame([self(0, 5)]);
  expect(commands()).toMatchObject([{ name: "fire", seq: 1 }]);
  frame([self(1)]);
  // It was refused before it was consumed, and the second time it was not.
  expect(await outcome).toEqual({ ok: true, status: "applied" });
  expect([game.latest.tick, game.latest.entities.Drone, game.anomalies]).toEqual([109, [], 0]);
});

test("a return to another catalog is out of date", async () => {
  vi.spyOn(console, "error").mockImplementation(() => {});
  const { game, socket } = await seated(firstFrame(), { resumeToken: FIRST });
  socket.end(1006);
  retry({ game: { ...arena(), commands: {} } }).greet();
  expect(game.status).toBe("outOfDate");
});

test("a server that gives no resume token is not dialled again", async () => {
  const { game, socket } = await seated();
  socket.end(1006);
  expect(game.status).toBe("closed");
});

test("the region is asked for again after a return", async () => {
  const options = { game: withRegion(), resumeToken: FIRST };
  const { game, socket, next } = await seated(firstFrame(), options);
  game.setRegion(triangle(4));
  next([self(1)]);
  socket.end(1006);
  const { greet, frame, commands } = retry(options);
  greet();
  frame([...firstFrame().slice(0, 2), self(1, 5)], { flags: RESET });
  expect(commands()).toMatchObject([{ seq: 2, params: { vertices: triangle(4).map(Object.values) } }]);
});

test("regions that are set during a drop don't pile up beyond the server's burst of five", async () => {
  const options = { game: withRegion(), resumeToken: FIRST };
  const { game, socket } = await seated(firstFrame(), options);
  for (let x = 0; x < 40; x++) {
    if (x === 20) socket.end(1006);
    game.setRegion(triangle(x));
    await vi.advanceTimersByTimeAsync(200);
  }
  const { greet, frame, commands } = answer({ ...options, start: START + 500 });
  greet();
  frame(firstFrame(), { flags: RESET });
  expect(commands().length).toBeLessThan(5);
  frame([self(commands().length)]);
  await vi.advanceTimersByTimeAsync(0);
  expect(commands().at(-1)?.params.vertices).toEqual(triangle(39).map(Object.values));
});
