// The project's targets, each worked out from the medians of one comparison.
import { idleWire, leadWire, type Plan, scenesOf } from "./options.ts";
import type { Figure, Medians, Scene, Wire } from "./runs.ts";

export interface Target {
  name: string;
  scene: Scene;
  /** Undefined if there was no valid run to take it from. */
  value: number | undefined;
  limit: number;
  /** A target with `<` is missed at its limit. */
  sign: "≤" | "<" | "≥";
  /** A server that is behind sends its frames in batches, so its cost for each proves nothing. */
  isBehind: boolean;
}

const CPU_OVER_FLOOR = {
  packed2: { match: 1.25, arena: 1.25, crowd: 1.4 },
  catalog: { match: 1.6, arena: 1.6, crowd: 1.6 },
};
const ENGINE_LEAD = { match: 10, arena: 25, crowd: 300 };

const ratio = (over: number | undefined, under: number | undefined) =>
  over === undefined || !under ? undefined : over / under;

export function isMet({ value, limit, sign, isBehind }: Target): boolean {
  if (value === undefined || isBehind) return false;
  return sign === "≥" ? value >= limit : sign === "<" ? value < limit : value <= limit;
}

/** Returns those that the plan measures. */
export function targetsOf(plan: Plan, medians: Medians): Target[] {
  const targets: Target[] = [];
  const add = (
    name: string,
    scene: Scene,
    value: number | undefined,
    sign: Target["sign"],
    limit: number,
    isBehind = false,
  ) => targets.push({ name, scene, value, sign, limit, isBehind });
  const scenes = scenesOf(plan);
  const lead = leadWire(plan);
  const served = (scene: Scene, wire: Wire, figure: Figure) => medians.of(scene, wire, "server", figure);
  const engineUs = (scene: Scene) => medians.of(scene, lead, "engine", "engineUs");

  for (const scene of plan.wires.includes("packed2") ? scenes : []) {
    const bytes = (wire: Wire) =>
      medians.of(scene, wire, plan.wires.includes("packed1") ? "server" : "engine", "bytes");
    add("Bytes, `packed2` over `packed1`", scene, ratio(bytes("packed2"), bytes("packed1")), "≤", 0.25);
  }
  for (const wire of plan.wires.filter((wire) => wire !== "packed1")) {
    for (const scene of scenes) {
      const value = ratio(served(scene, wire, "cpuUs"), medians.of(scene, wire, "floor", "cpuUs"));
      const limit = CPU_OVER_FLOOR[wire][scene];
      add(`CPU, \`${wire}\` over its floor`, scene, value, "≤", limit, medians.isBehind(scene, wire));
    }
  }
  for (const scene of plan.colyseus ? scenes : []) {
    const value = ratio(medians.of(scene, "colyseus", "engine", "engineUs"), engineUs(scene));
    add(`Engine, Colyseus over \`${lead}\``, scene, value, "≥", ENGINE_LEAD[scene]);
  }
  for (const scene of scenes) {
    add(`Bytes allocated, \`${lead}\``, scene, medians.of(scene, lead, "engine", "allocatedBytes"), "<", 32);
  }
  for (const wire of plan.wires) {
    for (const scene of scenes) add(`p99 gap in ms, \`${wire}\``, scene, served(scene, wire, "p99GapMs"), "≤", 65);
  }
  for (const wire of plan.scenes.includes("crowd") ? plan.wires : []) {
    add(`Live heap in MB, \`${wire}\``, "crowd", served("crowd", wire, "liveHeapMb"), "≤", 48);
  }
  for (const wire of plan.wires) {
    for (const scene of scenes) add(`Resident MB, \`${wire}\``, scene, served(scene, wire, "rssMb"), "≤", 250);
  }
  if (plan.scenes.includes("growth")) {
    const value = ratio(medians.of("crowd", lead, "growth", "engineUs"), engineUs("crowd"));
    add(`Engine at ten times the size over its own, \`${lead}\``, "crowd", value, "≤", 2);
  }
  if (plan.scenes.includes("idle")) {
    add("Share of a core", "idle", served("idle", idleWire(plan), "coreShare"), "<", 0.1);
  }
  return targets;
}
