import { expect, test, vi } from "vitest";
import { myChange, refused, seated, useVirtualTime } from "./support/arena.ts";
import { toHex } from "./support/frames.ts";

useVirtualTime();

const OK = { ok: true, status: "applied" };
const times = <T>(count: number, make: (i: number) => T) => Array.from({ length: count }, (_, i) => make(i));

test("a command goes out at once, and settles when the ack passes it", async () => {
  const { game, socket, update } = await seated();
  const fired = game.send.fire();
  const steered = vi.fn();
  game.send.steer({ turn: 5 }).then(steered);
  expect(socket.sent.slice(1).map(toHex)).toEqual(["00", "8005"]);

  update({ ack: 1, ...myChange({ fuel: 990 }) });
  expect(await fired).toEqual(OK);
  expect(game.latest.me.fuel).toBe(990);
  expect(steered).not.toHaveBeenCalled();

  update({ ack: 2 });
  await vi.advanceTimersByTimeAsync(0);
  expect(steered).toHaveBeenCalledExactlyOnceWith(OK);
});

test("nothing is written to a socket that the server has begun to close", async () => {
  const { game, socket } = await seated();
  socket.readyState = 2;
  const fired = game.send.fire();
  socket.end(1000);
  expect(socket.sent.slice(1)).toEqual([]);
  expect(await fired).toMatchObject({ ok: false });
});

test("a refusal reaches the command that it names, and no other", async () => {
  const { game, update } = await seated();
  const outcomes = times(3, () => game.send.fire());
  update({ ack: 3, appear: [refused(1, "out of fuel"), refused(2, "")] });
  expect(await Promise.all(outcomes)).toEqual([
    OK,
    { ok: false, status: "refused", reason: "out of fuel" },
    { ok: false, status: "refused", reason: "" },
  ]);
});

test("commands past 255 ahead wait, go in order, and keep their outcomes across the ack's wrap", async () => {
  const { game, socket, update } = await seated();
  const outcomes = times(600, (turn) => game.send.steer({ turn }));
  const sentTurns = () => socket.sent.slice(1).map((message) => Buffer.from(message).readUInt16BE() & 0x7fff);
  expect(sentTurns()).toHaveLength(255);
  update({ ack: 0 });
  expect(sentTurns()).toHaveLength(255);
  update({ ack: 10 });
  expect(sentTurns()).toHaveLength(265);
  update({ ack: 265 % 256, appear: [refused(255, "before"), refused(0, "after")] });
  expect(sentTurns()).toHaveLength(520);
  update({ ack: 520 % 256 });
  update({ ack: 600 % 256 });

  expect(sentTurns()).toEqual(times(600, (turn) => turn));
  const reasons: Record<number, string> = { 255: "before", 256: "after" };
  expect(await Promise.all(outcomes)).toEqual(
    times(600, (i) => (reasons[i] ? { ok: false, status: "refused", reason: reasons[i] } : OK)),
  );
});

test("a command is refused at once when 4,096 are already waiting", async () => {
  const { game } = await seated();
  const settled = vi.fn();
  times(255 + 4096, () => game.send.fire().then(settled));
  expect(await game.send.fire()).toEqual({
    ok: false,
    status: "refused",
    reason: expect.stringContaining("4096 commands"),
  });
  expect(settled).not.toHaveBeenCalled();
});

test("a bad param throws at once, and takes no command number", async () => {
  const { game, socket, update } = await seated();
  expect(() => game.send.steer({ turn: 0.5 })).toThrow("steer.turn is 0.5. Pass a whole number.");
  expect(socket.sent).toHaveLength(1);
  const fired = game.send.fire();
  update({ ack: 1 });
  expect(await fired).toEqual(OK);
});

test("a close settles the commands that are sent, waiting or yet to come", async () => {
  const { game, socket } = await seated();
  const outcomes = times(300, () => game.send.fire());
  socket.end(4100, "kicked");
  outcomes.push(game.send.fire());
  const closed = { ok: false, status: "lost", reason: "the connection closed (4100: kicked)" };
  expect(await Promise.all(outcomes)).toEqual(times(301, () => closed));
  expect(socket.sent).toHaveLength(1 + 255);
});
