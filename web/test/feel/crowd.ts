// A crowd of twelve types that all move, with different fields, as each wire's server would send it.

import { hashText } from "../../src/client/catalog/catalog.ts";
import { readCatalog } from "../../src/client/catalog/read-catalog.ts";
import type { Field } from "../../src/client/schema.ts";
import * as catalogClient from "../catalog/support/game.ts";
import { writeTick, writeWelcome } from "../catalog/support/server.ts";
import type { Json } from "../catalog/support/vectors.ts";
import { firstState, myChange, schema } from "../support/arena.ts";
import { Frames, toHex } from "../support/frames.ts";
import { turned } from "./sky.ts";

const UPDATES = 50;

/** What `createConnect` is given, and a server's messages in hex. `me.fuel` is the number of the update. */
export interface Recording {
  readonly game: unknown;
  readonly messages: string[];
}

type Role = "x" | "y" | "z" | "vx" | "vy" | "since" | "angle" | "quat" | "heat";

/** Each type's roles by field name. `heat` stands for a fraction that changes and is not blended. */
const TYPES = Array.from({ length: 12 }, (_, i): [name: string, role: Role][] => {
  const roles: Role[] = i % 3 === 0 ? ["x", "y", "vx", "vy", "since"] : i % 3 === 1 ? ["x", "y"] : ["x", "y", "z"];
  if (i % 4 !== 0) roles.push("angle");
  if (i % 4 === 1) roles.push("angle");
  if (i % 2 === 1) roles.push("quat");
  return [...roles, "heat" as const].map((role, n) => [`f${n}${role}${i}`, role]);
});
const typeName = (i: number) => `Type${i}`;
const isAxis = ([, role]: [string, Role]) => role.length === 1;

function valueAt(role: Role, tick: number): Json {
  if (role === "quat") return turned(tick + 0.5);
  return role === "since" ? tick : (tick * 0.75 + 0.125) % 6;
}

const ticks = Array.from({ length: UPDATES }, (_, n) => 3 * (n + 1));

export function packedCrowd(eachType: number): Recording {
  const declare = ([name, as]: [string, Role]): Field => {
    if (as !== "quat") return { name, type: as === "since" ? "tick" : "number", as };
    return { name, as, type: "record", fields: [..."wxyz"].map((part) => ({ name: part, type: "number" })) };
  };
  const game = { ...schema, entities: TYPES.map((type, i) => ({ name: typeName(i), fields: type.map(declare) })) };
  const frames = new Frames(game);
  const updates = ticks.map((tick, n) => {
    const objects = TYPES.flatMap((type, i) => {
      const fields = Object.fromEntries(type.map(([name, role]) => [name, valueAt(role, tick)]));
      return Array.from({ length: eachType }, () => ({ type: typeName(i), fields }));
    });
    if (n === 0) return frames.update(firstState(...objects));
    const changed = objects.map(({ fields }, i) => ({ netId: 2 + i, fields }));
    return frames.update({ changed: [...(myChange({ fuel: n }).changed ?? []), ...changed] });
  });
  return { game, messages: [frames.welcome(7), ...updates].map(toHex) };
}

export function catalogCrowd(eachType: number): Recording {
  const { arena, catalogBytes, entities, firstFrame, motion, self, START, state } = catalogClient;
  const declare = ([name, role]: [string, Role]) => {
    if (role === "since") return state(name, { t: "u32" }, { smoothing: role, tickwire: { tick: true } });
    return state(name, { t: role === "quat" ? "quat3" : "f32" }, { smoothing: role });
  };
  const json = arena();
  for (const [i, type] of TYPES.entries()) {
    const axes = type.filter(isAxis).map(([name]) => ({ name }));
    const fields = type.filter((field) => !isAxis(field)).map(declare);
    json.archetypes[typeName(i)] = { position: { ...motion(axes.length), tickwire: { axes } }, fields };
  }
  const bytes = catalogBytes(json);
  const catalog = readCatalog(bytes);
  const frames = ticks.map((tick, n) => {
    const blocks = TYPES.map((type, i) => {
      const position = type.filter(isAxis).map(([, role]) => valueAt(role, tick));
      const sent = (role: Role) => {
        const value = valueAt(role, tick);
        return role === "quat" ? [value.x, value.y, value.z, value.w] : value + (role === "since" ? START : 0);
      };
      const values = Object.fromEntries(type.map(([name, role]) => [name, sent(role)]));
      const segment = { position, velocity: position.map(() => 0), t0: START + tick, epoch: 0 };
      const records = Array.from({ length: eachType }, (_, k) => ({
        ...segment,
        netId: 10 + i * eachType + k,
        groupMask: 1,
        values,
      }));
      return entities(typeName(i), n === 0 ? { enters: records } : { segments: records, states: records });
    });
    const all = n === 0 ? firstFrame(...blocks) : [...blocks, self(0, n)];
    return writeTick(catalog, { tick: START + tick, flags: 0, blocks: all });
  });
  const welcome = writeWelcome({ catalogHash: hashText(catalog.hash), tick: START, tickPeriodUs: 16_667 }, bytes);
  return { game: "arena", messages: [welcome, ...frames].map(toHex) };
}
