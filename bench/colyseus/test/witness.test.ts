import { expect, test } from "vitest";
import type { Shown } from "../src/rules.ts";
import { sceneOf } from "../src/scenes.ts";
import { Witness } from "../src/witness.ts";

const at = (x: number): Shown => ({ x: x * 10, y: 0, angle: 0, hp: 100 });
const ada = { ...at(0), name: "ada", fuel: 990 };
const bob = { ...at(10), name: "bob" };
const [near, onEdge, far] = [at(699), at(760), at(771)];
const truth = [ada, { ...bob, fuel: 5 }, near, onEdge, far];

function faultsOf(objects: Record<string, Shown>): string[] {
  const faults: string[] = [];
  const witness = new Witness(sceneOf("arena", 1), true, "ada", (fault) => faults.push(fault));
  const held = new Map(Object.entries(objects));
  witness.read(held);
  witness.audit(held, truth);
  return faults;
}

test("an object between the two radii may be held or not", () => {
  expect(faultsOf({ 0: ada, 1: bob, 2: near })).toEqual([]);
  expect(faultsOf({ 0: ada, 1: bob, 2: near, 3: onEdge })).toEqual([]);
});

test.each<[string, Record<string, Shown>]>([
  ["ada lacks 2", { 0: ada, 1: bob }],
  ["ada holds 4, out of view", { 0: ada, 1: bob, 2: near, 4: far }],
  ["ada has a stale 2", { 0: ada, 1: bob, 2: { ...near, hp: 99 } }],
  ["ada has the wrong fuel", { 0: { ...ada, fuel: 991 }, 1: bob, 2: near }],
  ["ada sees the fuel of 1", { 0: ada, 1: { ...bob, fuel: 5 }, 2: near }],
  ["ada holds what the server doesn't", { 0: ada, 1: bob, 2: near, z: near }],
])("a witness finds that %s", (fault, held) => {
  expect(faultsOf(held)).toEqual([fault]);
});
