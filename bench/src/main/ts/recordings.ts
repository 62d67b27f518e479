// A flight as each wire's messages, written with the TypeScript tests' model of a server.

import { hashText } from "../../../../web/src/client/catalog/catalog.ts";
import { readCatalog } from "../../../../web/src/client/catalog/read-catalog.ts";
import type { Field } from "../../../../web/src/client/schema.ts";
import {
  arena,
  catalogBytes,
  entities,
  firstFrame,
  motion,
  START,
  state,
} from "../../../../web/test/catalog/support/game.ts";
import { writeTick, writeWelcome } from "../../../../web/test/catalog/support/server.ts";
import { firstState, schema } from "../../../../web/test/support/arena.ts";
import { Frames } from "../../../../web/test/support/frames.ts";
import { type Drone, HEIGHT, TICK_RATE, WIDTH } from "./drones.ts";

export interface Recording {
  /** What `createConnect` is given. */
  readonly given: unknown[];
  /** The welcome, and then an update for each tick. */
  readonly messages: Uint8Array[];
}

const FIELDS: Field[] = [
  { name: "angle", type: "number", min: 0, max: 6.2832, decimals: 3, as: "angle" },
  { name: "epoch", type: "int", min: 0, max: 3, as: "epoch" },
  { name: "hp", type: "int", min: 0, max: 100 },
  { name: "x", type: "number", min: 0, max: WIDTH, decimals: 1, as: "x" },
  { name: "y", type: "number", min: 0, max: HEIGHT, decimals: 1, as: "y" },
];

export function packed(ticks: Drone[][]): Recording {
  const game = { ...schema, tickRate: TICK_RATE, sendRate: TICK_RATE, entities: [{ name: "Drone", fields: FIELDS }] };
  const frames = new Frames(game);
  const updates = ticks.map((drones, tick) => {
    const before = ticks[tick - 1];
    if (!before)
      return frames.update(firstState(...drones.map((drone) => ({ type: "Drone", fields: { ...drone, epoch: 0 } }))));
    const changed = drones.map((drone, i) => {
      const news = Object.entries(drone).filter(([name, value]) => before[i]?.[name as keyof Drone] !== value);
      return { netId: 2 + i, fields: Object.fromEntries(news) };
    });
    return frames.update({ delta: 1, changed });
  });
  return { given: [game, 0], messages: [frames.welcome(1), ...updates] };
}

/** How far a drone may be from where its segment puts it, before it is sent another. */
const TOLERANCE = 0.25;

export function catalog(ticks: Drone[][]): Recording {
  const periodUs = 1e6 / TICK_RATE;
  const json = { ...arena(), tick: { periodUs, pingHz: 2 } };
  const angle = state("angle", { t: "quant", bits: 16, min: [0], max: [65.536] }, { smoothing: "angle" });
  json.archetypes.Drone = { position: motion(2), fields: [angle, state("hp", { t: "u8" })] };
  const bytes = catalogBytes(json);
  const parsed = readCatalog(bytes);
  const sent: { position: [number, number]; velocity: [number, number]; t0: number }[] = [];
  const frames = ticks.map((drones, n) => {
    const tick = START + 1 + n;
    const segments = [];
    const states = [];
    const enters = [];
    for (const [i, { x, y, angle, hp }] of drones.entries()) {
      const [before, last] = [ticks[n - 1]?.[i], sent[i]];
      const at = (axis: 0 | 1) => (last ? last.position[axis] + last.velocity[axis] * (tick - last.t0) : Number.NaN);
      const isOff = !(Math.hypot(at(0) - x, at(1) - y) <= TOLERANCE);
      if (isOff) sent[i] = { position: [x, y], velocity: before ? [x - before.x, y - before.y] : [0, 0], t0: tick };
      const record = { ...sent[i], netId: 10 + i, epoch: 0, groupMask: 1, values: { angle, hp } };
      if (!before) enters.push(record);
      if (before && isOff) segments.push(record);
      if (before && (before.angle !== angle || before.hp !== hp)) states.push(record);
    }
    const block = entities("Drone", { enters, segments, states });
    return writeTick(parsed, { tick, flags: 0, blocks: n === 0 ? firstFrame(block) : [block] });
  });
  const welcome = writeWelcome({ catalogHash: hashText(parsed.hash), tick: START, tickPeriodUs: periodUs }, bytes);
  return { given: ["arena"], messages: [welcome, ...frames] };
}
