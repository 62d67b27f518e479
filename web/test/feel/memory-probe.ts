// Run by memory.test.ts in a Node process of its own. Reads what to measure as JSON, and prints the result as JSON.

import { readFileSync } from "node:fs";
import { getHeapStatistics } from "node:v8";
import type { Line } from "../../src/client/line.ts";
import type { Hint } from "../../src/client/schema.ts";
import { openSeat } from "../../src/client/seat.ts";
import type { Update } from "../../src/client/wire.ts";
import type { Json } from "../catalog/support/vectors.ts";
import { ScriptedSocket } from "../support/scripted-socket.ts";
import type { Recording } from "./crowd.ts";

let nowMs = 0;
performance.now = () => nowMs;
const timers = new Set<() => void>();
Object.assign(globalThis, {
  setTimeout: (timer: () => void) => timers.add(timer) && timer,
  clearTimeout: (timer: () => void) => timers.delete(timer),
  setInterval: () => 0,
});

const usedBytes = () => getHeapStatistics().used_heap_size;
const collect = () => (globalThis as unknown as { gc(): void }).gc();
const hints = (...names: string[]) =>
  names.map((as): Hint => ({ name: as, type: as === "quat" ? "record" : "number", as }));
const SHIP = hints("x", "y", "z", "angle", "quat");
const NOTHING = { ack: 0, gone: [], appear: [], changed: [], events: [] };

const shipAt = (tick: number) => {
  const quat = { x: 0, y: 0, z: Math.sin(tick / 99), w: Math.cos(tick / 99) };
  return { x: tick + 0.5, y: tick * 0.3, z: tick * 0.7, angle: (tick * 0.01) % 6, quat };
};
const bullet = (key: number, since: number) => ({
  key,
  type: "Bullet",
  fields: { x: 0.5, y: 0.5, vx: 60, vy: 9.5, since },
});

/** A view of `count` objects that all move: players, drones and formula bullets. */
function open(count: number) {
  const entities = [
    { name: "Drone", fields: SHIP },
    { name: "Bullet", fields: hints("x", "y", "vx", "vy", "since") },
    { name: "Hit", fields: [], event: true },
  ];
  const outline = {
    tickRate: 60,
    sendRate: 20,
    instance: [],
    player: SHIP,
    owner: [],
    entities,
    commands: [{ name: "fire" }],
  };
  let last: { params: object; outcome?: object } = { params: {} };
  const send = () => (last = { params: {} });
  const ships = Array.from({ length: count / 2 }, (_, i) => i + 1);
  const appear: Update["appear"] = ships.flatMap((key) => [
    { key, type: key % 2 ? "player" : "Drone", fields: { ...shipAt(1), ...(key === 1 ? { fuel: 9 } : {}) } },
    bullet(1e6 + key, 0),
  ]);
  const seat = openSeat({ outline, send } as unknown as Line, { ...NOTHING, tick: 0, appear }, {});
  let tick = 0;
  const receive = (more: Partial<Update> = {}) => {
    tick += 3;
    last.outcome = { ok: true, status: "applied" };
    seat.receive({ ...NOTHING, tick, changed: ships.map((key) => ({ key, fields: shipAt(tick) })), ...more });
  };
  seat.game.on("Hit", () => {});
  return { game: seat.game, receive };
}

/** Plays a recording to a shipped runtime, with five frames to an update. Gives what a frame allocates once warm. */
async function bytesPerFrame(createConnect: Json, { game: given, messages }: Recording) {
  const connecting = createConnect(given)({ name: "Ada" }, { url: "http://game.test", WebSocket: ScriptedSocket });
  const socket = ScriptedSocket.latest;
  const deliver = (hex: string) => socket.deliver(Buffer.from(hex, "hex"));
  socket.open();
  messages.slice(0, 2).forEach(deliver);
  const game = await connecting;
  const readings = { between: [] as number[], reaching: [] as number[] };
  let shown = game.sample().me.fuel;
  for (const message of messages.slice(2)) {
    for (let frame = 0; frame < 5; frame++) {
      nowMs += 10;
      const before = usedBytes();
      const { fuel } = game.sample().me;
      readings[fuel === shown ? "between" : "reaching"].push(usedBytes() - before);
      shown = fuel;
    }
    deliver(message);
  }
  // The median of the last third, since a collection in the middle of a reading spoils it.
  const typical = (all: number[]) => all.slice((all.length * 2) / 3).sort((a, b) => a - b)[Math.floor(all.length / 6)];
  return {
    between: typical(readings.between),
    reaching: typical(readings.reaching),
    reached: readings.reaching.length,
    view: game.sample(),
  };
}

async function crowds(runtime: string, recordings: Recording[]) {
  const { createConnect } = new Function(`${runtime}; return tickwire;`)();
  const results = [];
  for (const recording of recordings) results.push(await bytesPerFrame(createConnect, recording));
  return results;
}

/** Ten minutes with no frame, and timers that run once a minute, while objects come and go and guesses are made. */
function hiddenTab() {
  const { game, receive } = open(10);
  let hits = 0;
  game.on("Hit", () => hits++);
  game.guess("fire", (view) => view.spawn("Bullet", bullet(0, view.tick).fields));
  const heapByMinute = Array.from({ length: 10 }, (_, minute) => {
    for (let i = minute * 1200 + 1; i <= (minute + 1) * 1200; i++) {
      game.send.fire?.({});
      nowMs += 50;
      const gone = i > 20 ? [2e6 + i - 20] : [];
      receive({ gone, appear: [bullet(2e6 + i, 3 * i)], events: [{ type: "Hit", fields: {} }] });
    }
    for (const timer of [...timers]) timer();
    collect();
    return usedBytes();
  });
  const view = game.sample();
  return { heapByMinute, hits, tick: view.tick, x: view.me.x, bullets: view.entities.Bullet?.map(({ x }) => x) };
}

const { runtime, recordings } = JSON.parse(readFileSync(0, "utf8"));
Promise.resolve(runtime ? crowds(runtime, recordings) : hiddenTab()).then((result) =>
  console.log(JSON.stringify(result)),
);
