// The bots: a few real SDK clients that decode and check every frame, and raw sockets that count bytes.
import { once } from "node:events";
import { Client, Protocol } from "@colyseus/sdk";
import WebSocket from "ws";
import { options, scene, serve } from "./child.ts";
import { usage } from "./gauges.ts";
import { Pilot, type Shown } from "./rules.ts";
import { HOST, playerName, STEER } from "./scenes.ts";
import { type Held, Witness } from "./witness.ts";

const WITNESSES = 10;
const MAX_FAULTS = 10;
const COMMAND_MS = 200;

type Steer = (turn: number) => void;

interface Seat {
  name: string;
  instance: number;
  port: number;
  roomId: string;
}

const audits: ((truth: Shown[][]) => void)[] = [];
const faults: string[] = [];
/** How many gaps there were of each length, in tenths of a millisecond. */
const gaps = new Uint32Array(200_000);
const seen = { updates: 0, bytes: 0, checkedFrames: 0, objects: 0 };
let measuring = false;

function fault(text: string): void {
  if (faults.length < MAX_FAULTS) faults.push(text);
}

// The decoder reports a bad frame on the console, and carries on.
console.error = (...parts: unknown[]) => fault(parts.join(" ").slice(0, 200));
console.warn = console.error;

/** Returns what counts one bot's frames. */
function newCounter(): (bytes: number) => void {
  let lastMs = 0;
  return (bytes) => {
    const nowMs = performance.now();
    if (measuring) {
      seen.updates++;
      seen.bytes += bytes;
      if (lastMs > 0) (gaps[Math.min(gaps.length - 1, Math.round((nowMs - lastMs) * 10))] as number)++;
    }
    lastMs = nowMs;
  };
}

async function joinAsWitness({ name, instance, port, roomId }: Seat): Promise<Steer> {
  const room = await new Client(`http://${HOST}:${port}`).joinById(roomId, { name });
  const witness = new Witness(scene, options.fuel, name, fault);
  const count = newCounter();
  const held = (): Held => {
    const { players, drones }: { players?: Held; drones?: Held } = room.state;
    return new Map([...(players ?? []), ...(drones ?? [])]);
  };
  room.reconnection.enabled = false;
  // The SDK's types hide its socket, and only there is a frame's size known.
  const { ws } = room.connection.transport as unknown as { ws: globalThis.WebSocket };
  ws.addEventListener("message", ({ data }: MessageEvent<ArrayBuffer>) => count(data.byteLength));
  room.onStateChange(() => {
    if (!measuring) return;
    const objects = held();
    witness.read(objects);
    seen.checkedFrames++;
    seen.objects += objects.size;
  });
  room.onLeave((code) => fault(`${name} was closed with ${code}`));
  audits.push((truth) => witness.audit(held(), truth[instance] ?? []));
  return (turn) => room.sendBytes(STEER, Uint8Array.of(turn, turn >> 8));
}

async function joinRaw({ name, port, roomId }: Seat): Promise<Steer> {
  const response = await fetch(`http://${HOST}:${port}/matchmake/joinById/${roomId}`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ name }),
  });
  const { processId, sessionId }: { processId: string; sessionId: string } = await response.json();
  const url = `ws://${HOST}:${port}/${processId}/${roomId}?sessionId=${sessionId}`;
  const ws = new WebSocket(url, { perMessageDeflate: false });
  const count = newCounter();
  ws.on("close", (code) => fault(`${name} was closed with ${code}`));
  await once(ws, "message");
  ws.on("error", (error) => fault(`${name} failed: ${error.message}`));
  ws.on("message", (data: Buffer) => count(data.length));
  ws.send(Buffer.of(Protocol.JOIN_ROOM));
  return (turn) => ws.send(Buffer.of(Protocol.ROOM_DATA_BYTES, STEER, turn, turn >> 8));
}

function gapMsAt(quantile: number): number {
  let left = gaps.reduce((sum, count) => sum + count) * quantile;
  const tenths = gaps.findIndex((count) => {
    left -= count;
    return left <= 0;
  });
  return tenths / 10;
}

const handlers = {
  async join({ port, roomIds }: { port: number; roomIds: string[] }) {
    const stride = Math.max(1, Math.floor((scene.instances * scene.players) / WITNESSES));
    const bots: Steer[] = [];
    for (const [instance, roomId] of roomIds.entries()) {
      for (let i = 0; i < scene.players; i++) {
        const join = bots.length % stride === 0 ? joinAsWitness : joinRaw;
        bots.push(await join({ name: playerName(bots.length), instance, port, roomId }));
      }
    }
    // Each bot steers at a phase of its own.
    for (const steer of bots) {
      const pilot = new Pilot();
      setTimeout(() => setInterval(() => steer(pilot.next()), COMMAND_MS), Math.random() * COMMAND_MS);
    }
  },
  begin() {
    measuring = true;
    return usage();
  },
  end() {
    measuring = false;
    return { ...usage(), ...seen, p99GapMs: gapMsAt(0.99) };
  },
  audit(truth: Shown[][]) {
    for (const audit of audits) audit(truth);
    if (audits.length < WITNESSES) fault(`it takes ${WITNESSES} witnesses, and there were ${audits.length}`);
    if (seen.checkedFrames === 0) fault("no witness was sent a frame");
    return faults;
  },
};

export type BotHandlers = typeof handlers;
serve(handlers);
