import { afterEach, beforeEach, vi } from "vitest";
import type { Connect, ConnectOptions } from "../../src/client/api.ts";
import { createConnect } from "../../src/client/index.ts";
import type { Field, Schema } from "../../src/client/schema.ts";
import { Frames, type Said } from "./frames.ts";
import { ScriptedSocket } from "./scripted-socket.ts";

const angle: Field = { name: "angle", type: "number", min: 0, max: 360, decimals: 0, as: "angle" };
const name: Field = { name: "name", type: "string", maxBytes: 8 };
const x: Field = { name: "x", type: "number", min: 0, max: 10_000, decimals: 1, as: "x" };

/** One update in 50 ms, of 3 ticks, so the default delay is 100 ms or 6 ticks. */
export const schema: Schema = {
  game: "arena",
  tickRate: 60,
  sendRate: 20,
  join: [name],
  instance: [{ name: "phase", type: "enum", values: ["LOBBY", "PLAYING"] }],
  player: [angle, name, x],
  owner: [{ name: "fuel", type: "int", min: 0, max: 1000 }],
  entities: [
    { name: "Drone", fields: [x] },
    { name: "Hit", event: true, fields: [{ name: "damage", type: "int" }] },
    {
      name: "Refused",
      event: true,
      fields: [
        { name: "command", type: "int", min: 0, max: 255 },
        { name: "reason", type: "string", maxBytes: 200 },
      ],
    },
  ],
  commands: [
    { name: "fire", fields: [] },
    { name: "steer", fields: [{ name: "turn", type: "int", min: 0, max: 32_767 }] },
  ],
};

interface Arena {
  join: { name: string };
  instance: { phase: "LOBBY" | "PLAYING" };
  player: { angle: number; name: string; x: number };
  owner: { fuel: number };
  entities: { Drone: { x: number } };
  events: { Hit: { damage: number }; Refused: { command: number; reason: string } };
  commands: { fire: undefined; steer: { turn: number } };
}

export const connect = createConnect(schema, 0) as unknown as Connect<Arena>;

export const ada = { angle: 350, name: "Ada", x: 0, fuel: 1000 };
export const drone = (x: number) => ({ type: "Drone", fields: { x } });
export const hit = (damage: number) => ({ type: "Hit", fields: { damage } });
export const refused = (command: number, reason: string) => ({ type: "Refused", fields: { command, reason } });
export const myChange = (fields: Partial<typeof ada>): Said => ({ changed: [{ netId: 1, fields }] });

export function firstState(...others: NonNullable<Said["appear"]>): Said {
  return { appear: [{ type: "player", fields: ada }, ...others], changed: [{ netId: 0, fields: { phase: "LOBBY" } }] };
}

export function useVirtualTime(): void {
  beforeEach(() => void vi.useFakeTimers());
  afterEach(() => {
    vi.clearAllTimers();
    // A stub or a spy may have replaced a fake timer, and puts that one back.
    vi.restoreAllMocks();
    vi.unstubAllGlobals();
    vi.useRealTimers();
  });
}

export const pass = (ms: number) => void vi.advanceTimersByTime(ms);

/** Calls `connect`, and leaves the server's part to the test. */
export function dial(options: ConnectOptions = {}) {
  const connecting = connect({ name: "Ada" }, { url: "http://game.test", WebSocket: ScriptedSocket, ...options });
  const socket = ScriptedSocket.latest;
  const frames = new Frames(schema);
  return {
    connecting,
    socket,
    frames,
    greet() {
      socket.open();
      socket.deliver(frames.welcome(7));
    },
    update: (said: Said) => socket.deliver(frames.update(said)),
  };
}

/** A game whose first state, of tick 3, has just arrived. */
export async function seated(first = firstState(), options: ConnectOptions = {}) {
  const server = dial(options);
  server.greet();
  server.update(first);
  const game = await server.connecting;
  /** Lets one send interval pass, and then delivers an update. */
  const next = (said: Said = {}) => {
    pass(50);
    server.update(said);
  };
  return { ...server, game, next };
}
