import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { afterEach, beforeEach, expect, test } from "vitest";
import { WebSocket, WebSocketServer } from "ws";
import { createConnect } from "../src/client/index.ts";
import { connect, drone, firstState, hit, myChange, refused, schema } from "./support/arena.ts";
import { Frames, toHex } from "./support/frames.ts";

let server: WebSocketServer;
let url: string;

beforeEach(async () => {
  server = new WebSocketServer({ host: "127.0.0.1", port: 0 });
  await once(server, "listening");
  url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
});

afterEach(() => {
  for (const client of server.clients) client.terminate();
  server.close();
});

/** Waits for the next client and its hello. */
async function accept() {
  const [socket, request] = await once(server, "connection");
  const [hello] = await once(socket, "message");
  return { socket: socket as WebSocket, path: request.url, hello };
}

test("a game is joined, played and ended over a real socket", async () => {
  const connecting = connect({ name: "Zoë" }, { url, room: "den", WebSocket });
  const { socket, path, hello } = await accept();
  expect([path, hello.subarray(6).toString()]).toEqual(["/arena?room=den", "Zoë"]);
  const frames = new Frames(schema);
  socket.send(frames.welcome(7));
  socket.send(frames.update(firstState(drone(1), hit(1))));
  socket.send(frames.update({ appear: [hit(2)] }));
  const game = await connecting;
  const hits: number[] = [];
  game.on("Hit", ({ damage }) => hits.push(damage));

  const outcome = game.send.steer({ turn: 5 });
  expect(toHex((await once(socket, "message"))[0])).toBe("8005");
  socket.send(frames.update({ ack: 1, appear: [refused(0, "docked")], ...myChange({ x: 12.5 }) }));
  socket.close(4100, "kicked");

  expect(await outcome).toEqual({ ok: false, status: "refused", reason: "docked" });
  expect(await game.closed).toEqual({ code: 4100, reason: "kicked" });
  expect(hits).toEqual([1, 2]);
  expect(game.sample().me.x).toBe(12.5);
});

test("a game's only command is a binary message of no bytes, and close() is a 1000", async () => {
  const lone = { ...schema, commands: [{ name: "fire", fields: [] }] };
  const connecting = createConnect(lone, 0)({ name: "Ada" }, { url, WebSocket });
  const { socket } = await accept();
  const frames = new Frames(lone);
  socket.send(frames.welcome(7));
  socket.send(frames.update(firstState()));
  const game = await connecting;
  game.send.fire?.(undefined as never);
  expect(await once(socket, "message")).toEqual([Buffer.alloc(0), true]);
  game.close();
  expect((await once(socket, "close"))[0]).toBe(1000);
});

test("an upgrade that fails rejects with 1006 and the cause", async () => {
  server.options.verifyClient = () => false;
  await expect(connect({ name: "Ada" }, { url, WebSocket, reconnect: false })).rejects.toMatchObject({
    code: 1006,
    reason: expect.stringContaining("401"),
  });
});

test("a link that goes silent is abandoned with 4001, and its commands go out again on the next", async () => {
  const connecting = connect({ name: "Ada" }, { url, WebSocket, silenceMs: 300 });
  const greet = async (ack: number) => {
    const { socket, path } = await accept();
    const frames = new Frames(schema);
    socket.send(frames.welcome(7));
    socket.send(frames.update({ ...firstState(), ack }));
    return { socket, path };
  };
  const first = await greet(0);
  const game = await connecting;
  const fired = game.send.fire();
  game.send.steer({ turn: 5 });
  expect((await once(first.socket, "close"))[0]).toBe(4001);

  const second = await greet(1);
  expect([second.path, toHex((await once(second.socket, "message"))[0])]).toEqual(["/arena?instance=7", "8005"]);
  expect([await fired, game.status]).toEqual([{ ok: true, status: "applied" }, "connected"]);
  game.close();
});
