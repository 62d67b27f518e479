import { expect, test } from "vitest";
import { createConnect } from "../src/client/index.ts";
import { dial, firstState, pass, useVirtualTime } from "./support/arena.ts";
import { Frames, type Said } from "./support/frames.ts";
import { fullSchema } from "./support/library.ts";
import { ScriptedSocket } from "./support/scripted-socket.ts";

useVirtualTime();

function nextSocket(): ScriptedSocket {
  const { latest } = ScriptedSocket;
  latest.end(1006);
  while (ScriptedSocket.latest === latest) pass(10);
  return ScriptedSocket.latest;
}

test("a client joins until its first welcome and then resumes, with one secret and numbered attempts", () => {
  const { socket, frames } = dial({ room: "den" });
  const names = socket.subprotocols[1]?.match(/^join\.([\w-]{22}\.[\w-]{22})\.0$/)?.[1];
  const second = nextSocket();
  second.deliver(frames.welcome(7));
  expect([socket, second, nextSocket()].map(({ url, subprotocols }) => [url, ...subprotocols])).toEqual([
    ["ws://game.test/arena?room=den", "tickwire", `join.${names}.0`],
    ["ws://game.test/arena?room=den", "tickwire", `join.${names}.1`],
    ["ws://game.test/arena?instance=7", "tickwire", `resume.${names}.2`],
  ]);
  expect(dial().socket.subprotocols[1]).not.toContain(names?.slice(0, 22));
});

test("the clock runs on through a return, from where SeatResumed says that it began", async () => {
  const connecting = createConnect(fullSchema, 0)(
    { name: "Ada" },
    { url: "ws://game.test", WebSocket: ScriptedSocket },
  );
  const begin = (socket: ScriptedSocket, first: Said) => {
    const frames = new Frames(fullSchema);
    socket.deliver(frames.welcome(7));
    socket.deliver(frames.update(first));
  };
  begin(ScriptedSocket.latest, firstState());
  const game = await connecting;
  const ticks = [-40, -100].map((clockZero) => {
    begin(nextSocket(), firstState({ type: "SeatResumed", fields: { clockZero, refusals: [] } }));
    return game.latest.tick;
  });
  expect(ticks).toEqual([43, 103]);
});

test("rttMs is the server's measure and a simulated socket's delay, and outlasts a drop", async () => {
  const connecting = createConnect(fullSchema, 0)(
    { name: "Ada" },
    { url: "ws://game.test", WebSocket: ScriptedSocket },
  );
  const socket = Object.assign(ScriptedSocket.latest, { addedRttMs: 150 });
  const frames = new Frames(fullSchema);
  socket.deliver(frames.welcome(7));
  socket.deliver(frames.update(firstState()));
  const game = await connecting;
  expect(game.rttMs).toBeUndefined();
  socket.deliver(frames.update({ appear: [{ type: "RoundTrip", fields: { ms: 12 } }] }));
  nextSocket();
  expect(game.rttMs).toBe(162);
});
