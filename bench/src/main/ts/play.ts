// Plays a recording to a built runtime in virtual time, and measures the process's CPU time.

import { ScriptedSocket } from "../../../../web/test/support/scripted-socket.ts";
import { type Drone, TICK_RATE } from "./drones.ts";
import type { Recording } from "./recordings.ts";

/** In these the objects appear, the client's buffer fills, and V8 optimises the code. */
export const WARM_UP_UPDATES = 300;
/** Enough for each round to pay for its share of the garbage collector. */
export const ROUND_UPDATES = 50;
/** More than either wire's precision, and less than a drone flies in a tick. */
const MAX_ERROR = 1;

let nowMs = 0;
performance.now = () => nowMs;
// Every update is shown by a frame, so no timer of the client's has anything to do.
Object.assign(globalThis, { setTimeout: () => 0, setInterval: () => 0 });

export interface Figures {
  readonly medianMs: number;
  readonly leastMs: number;
  readonly bytes: number;
  /** Whether the last frame showed every drone where the flight has it. */
  readonly valid: boolean;
}

export async function play(runtime: string, { given, messages }: Recording, ticks: Drone[][]): Promise<Figures> {
  const connect = new Function(`${runtime}; return tickwire;`)().createConnect(...given);
  const events = messages.map((message) => ({ data: Uint8Array.from(message).buffer }));
  const connecting = connect({ name: "Ada" }, { url: "http://bench.test", WebSocket: ScriptedSocket });
  const socket = ScriptedSocket.latest;
  socket.open();
  for (const event of events.splice(0, 2)) socket.onmessage?.(event);
  const game = await connecting;
  const firstTick = game.latest.tick;
  game.onUpdate(() => {});
  const show = (event: { data: ArrayBuffer }) => {
    nowMs += 1000 / TICK_RATE;
    socket.onmessage?.(event);
    game.sample();
  };
  // The client is not to pay for what making the recording has left behind.
  globalThis.gc?.();
  events.splice(0, WARM_UP_UPDATES - 1).forEach(show);

  const bytes = Math.round(events.reduce((sum, { data }) => sum + data.byteLength, 0) / events.length);
  const readings = [];
  while (events.length > 0) {
    const round = events.splice(0, ROUND_UPDATES);
    const start = process.cpuUsage();
    round.forEach(show);
    const { user, system } = process.cpuUsage(start);
    readings.push(Number(((user + system) / 1000 / round.length).toFixed(3)));
  }
  readings.sort((a, b) => a - b);
  const view = game.sample();
  const valid =
    game.latest.tick - firstTick === ticks.length - 1 && isOnCourse(view.entities.Drone, view.tick - firstTick, ticks);
  game.close();
  return { medianMs: readings[readings.length >> 1] as number, leastMs: readings[0] as number, bytes, valid };
}

function isOnCourse(shown: Drone[], tick: number, ticks: Drone[][]): boolean {
  const [from, to] = [ticks[Math.floor(tick)], ticks[Math.ceil(tick)]];
  if (!from || !to || shown.length !== from.length) return false;
  return shown.every((drone, i) =>
    (["x", "y"] as const).every((axis) => {
      const [a, b] = [from[i]?.[axis], to[i]?.[axis]] as [number, number];
      return Math.abs(drone[axis] - (a + (b - a) * (tick % 1))) < MAX_ERROR;
    }),
  );
}
