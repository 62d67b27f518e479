// A small Tickwire game on the catalog wire, whose server is played by a test.

import type { CatalogOptions } from "../../../src/client/api.ts";
import { type CommandType, hashText } from "../../../src/client/catalog/catalog.ts";
import { createConnect } from "../../../src/client/catalog/index.ts";
import { readCatalog } from "../../../src/client/catalog/read-catalog.ts";
import { pass } from "../../support/arena.ts";
import { ScriptedSocket } from "../../support/scripted-socket.ts";
import { DEMO_TEXT } from "./catalogs.ts";
import { readAsServer, writeTick, writeWelcome, written } from "./server.ts";
import { type Json, toHex } from "./vectors.ts";

export const VIEW_COMPLETE = 1;
export const RESET = 2;
export const OVERLOAD = 4;
export const PERIOD = 8;
/** WELCOME's tick. */
export const START = 1000;

export const field = (name: string, codec: Json, more: Json = {}) => ({ name, codec, ...more });
export const state = (name: string, codec: Json, more: Json = {}) => field(name, codec, { group: "main", ...more });

export function motion(axes: number) {
  const pos = { t: `pos${axes}`, bits: 16, min: Array(axes).fill(0), max: Array(axes).fill(8192) };
  return { kind: "motion", model: "linear", pos, vel: { t: `vel${axes}`, bits: 16, quantaDiv: 16 } };
}

const degrees = { smoothing: "angle", tickwire: { min: 0, max: 360 } };

/** 60 ticks and 20 frames a second, as in the packed wire's tests. Its lists are keyed by name. */
export function arena(): Json {
  return {
    archetypes: {
      Drone: { position: motion(2), fields: [state("hp", { t: "u8" })] },
      instance: {
        fields: [
          field("tickwire:instanceId", { t: "u32" }, { onEnter: true }),
          state("phase", { t: "bits", n: 1 }, { enum: "Phase" }),
        ],
      },
      player: {
        position: motion(2),
        fields: [state("angle", { t: "quant", bits: 16, min: [0], max: [65_536] }, degrees)],
        owner: { groups: ["main"], fields: [state("fuel", { t: "u16" })] },
      },
    },
    enums: { Phase: ["LOBBY", "PLAYING"] },
    events: {
      Hit: [field("damage", { t: "i32" })],
      Refused: [field("command", { t: "u16" }), field("reason", { t: "str", maxBytes: 200 })],
    },
    commands: { fire: [], steer: [field("turn", { t: "u16" }, { tickwire: { min: 0, max: 1000 } })] },
    builtInCommands: [],
    grids: [],
    metrics: [],
  };
}

export function withRegion(): Json {
  const vertices = { t: "list", of: { t: "pos2", bits: 8, min: [0, 0], max: [256, 256] }, minCount: 3, maxCount: 16 };
  const fields = [field("altitudeM", { t: "f16" }), field("budgetKiBps", { t: "u16" }), field("vertices", vertices)];
  const builtInCommands = [{ idx: 0, name: "ClientRegion", delivery: "latest", rate: { perSec: 5, burst: 5 }, fields }];
  return { ...arena(), builtInCommands };
}

export const triangle = (x: number) => [
  { x, y: 0 },
  { x: 90, y: 0 },
  { x: 0, y: 90 },
];

export function catalogBytes({ archetypes, events, commands, builtInCommands, ...rest }: Json): Uint8Array {
  const listed = (byName: Json, firstIdx: number, entry: (value: Json) => Json) =>
    Object.keys(byName)
      .sort()
      .map((name, i) => ({ idx: firstIdx + i, name, ...entry(byName[name]) }));
  const catalog = {
    ...JSON.parse(DEMO_TEXT),
    tick: { periodUs: 16_667, pingHz: 2, tickwire: { sendHz: 20 } },
    archetypes: listed(archetypes, 0, (archetype) => ({ groups: ["main"], ...archetype })),
    events: listed(events, 16, (fields) => ({ scope: "broadcast", fields })),
    commands: [...builtInCommands, ...listed(commands, 16, (fields) => ({ delivery: "queued", fields }))],
    ...rest,
  };
  return Buffer.from(JSON.stringify(catalog));
}

export const entities = (archetype: string, lists: Json) => ({ block: "ENTITIES", archetype, ...lists });
export const events = (...list: [string, Json][]) => ({
  block: "EVENTS",
  events: list.map(([type, values]) => ({ type, values })),
});

/** A segment that starts `tick` ticks after WELCOME. */
export function at(netId: number, x: number, { speed = 0, tick = 0, epoch = 0 } = {}) {
  return { netId, position: [x, 0], velocity: [speed, 0], t0: START + tick, epoch };
}

export const drone = (...segment: Parameters<typeof at>) => ({ ...at(...segment), values: { hp: 9 } });
export const theInstance = (values: Json = {}) =>
  entities("instance", { enters: [{ netId: 1, values: { "tickwire:instanceId": 7, phase: 0, ...values } }] });
export const ada = (segment = at(5, 0), values: Json = {}) => ({ ...segment, values: { angle: 350, ...values } });
export const self = (lastSeq = 0, fuel?: number) => ({
  block: "SELF",
  archetype: "player",
  netId: 5,
  lastSeq,
  ownerMask: fuel === undefined ? 0 : 1,
  values: { fuel },
});
export const firstFrame = (...more: Json[]) => [
  theInstance(),
  entities("player", { enters: [ada()] }),
  self(0, 1000),
  ...more,
];

export const kick = (code: number, reason: string) =>
  written((writer) => {
    writer.int(0x04, 8);
    writer.int(code, 16);
    writer.blob(Buffer.from(reason));
  });

export interface Dialling extends CatalogOptions {
  game?: Json;
  join?: Json;
  /** The page's `connect`, if it has dialled before. */
  connect?: ReturnType<typeof createConnect>;
  start?: number;
  /** WELCOME's, in hex. Without one the server resumes no seat. */
  resumeToken?: string;
}

/** Calls `connect` and opens its socket, and leaves the server's part to the test. */
export function dial({ join, connect = createConnect("arena"), ...options }: Dialling = {}) {
  const connecting: Promise<Json> = connect(join, { url: "http://game.test", WebSocket: ScriptedSocket, ...options });
  return { connecting, ...answer(options) };
}

/** Opens the socket that was made last. */
export function answer({ game = arena(), start = START, resumeToken }: Dialling) {
  const socket = ScriptedSocket.latest;
  const bytes = catalogBytes(game);
  const catalog = readCatalog(bytes);
  let tick = start;
  socket.open();
  const sentOfType = (type: number) => socket.sent.filter(([first]) => first === type);
  const hello = () =>
    readAsServer(socket.sent[0] as Uint8Array, 0x81, (reader) => ({
      version: reader.unsigned(32),
      caps: reader.unsigned(32),
      kind: reader.str(32, "kind"),
      token: reader.str(8192, "token"),
      resumeToken: toHex(reader.raw(16)),
      knowsCatalog: reader.u64() === catalog.hash,
      payload: reader.str(256, "payload"),
    }));
  return {
    socket,
    catalog,
    hello,
    /** Leaves the catalog out if the client has it. */
    greet() {
      const { caps, knowsCatalog } = hello();
      const welcome = { catalogHash: hashText(catalog.hash), capsGranted: caps & 3, tick: start, tickPeriodUs: 16_667 };
      socket.deliver(writeWelcome({ ...welcome, resumeToken }, knowsCatalog ? undefined : bytes));
    },
    frame(blocks: Json[] = [], header: Json = {}) {
      tick += 3;
      socket.deliver(writeTick(catalog, { tick, flags: VIEW_COMPLETE, blocks, ...header }));
    },
    pings: () => sentOfType(0x84).map((ping) => readAsServer(ping, 0x84, (r) => [r.unsigned(32), r.unsigned(32)])),
    byes: () => sentOfType(0x85).map((bye) => readAsServer(bye, 0x85, (reader) => reader.unsigned(16))),
    commands: () =>
      sentOfType(0x83).flatMap((message) =>
        readAsServer(
          message,
          0x83,
          (reader) => {
            const clientTick = reader.unsigned(32);
            return reader.repeat(reader.varu(), () => {
              const idx = reader.varu();
              const { name, section } = [...catalog.commands.values()].find((type) => type.idx === idx) as CommandType;
              return { name, clientTick, seq: reader.unsigned(16), params: section.read(reader) };
            });
          },
          readAsServer(message.subarray(0, 5), 0x83, (reader) => reader.unsigned(32)),
        ),
      ),
  };
}

/** A game whose first state, of tick 3, has just arrived. */
export async function seated(first = firstFrame(), options: Dialling = {}) {
  const server = dial(options);
  server.greet();
  server.frame(first);
  const game = await server.connecting;
  /** Lets one send interval pass, and then delivers a frame. */
  const next = (blocks: Json[] = [], header: Json = {}) => {
    pass(50);
    server.frame(blocks, header);
  };
  return { ...server, game, next };
}
