// Writes a comparison as Markdown.
import type { Journal } from "./journal.ts";
import { counted, written } from "./numbers.ts";
import { idleWire, leadWire, type Plan, scenesOf } from "./options.ts";
import { type Figure, HELD_RATE, Medians, nameOf, type Run, type Scene, type System } from "./runs.ts";
import { isMet, type Target, targetsOf } from "./targets.ts";

export const systemsOf = (plan: Plan): System[] => (plan.colyseus ? [...plan.wires, "colyseus"] : plan.wires);

/** A search may overload Colyseus, so it needn't be valid. One that gave no rate at all has ruled out a size unfairly. */
export const invalidRuns = (runs: Run[]) =>
  runs.filter((run) => !run.valid && (run.role !== "search" || typeof run.updatesPerS !== "number"));

export function report(journal: Journal): string {
  const { plan, runs } = journal;
  const medians = new Medians(runs);
  const parts = [
    figures(plan, medians),
    growthAndIdle(plan, medians),
    method(journal),
    targetTable(targetsOf(plan, medians)),
    warnings(journal, medians),
  ];
  return `${parts.filter((part) => part !== "").join("\n\n")}\n`;
}

function table(heads: string[], rows: string[][]): string {
  const line = (cells: string[]) => `| ${cells.join(" | ")} |`;
  return rows.length === 0 ? "" : [line(heads), `${"|---".repeat(heads.length)}|`, ...rows.map(line)].join("\n");
}

function figures(plan: Plan, medians: Medians): string {
  const rows = scenesOf(plan).flatMap((scene) =>
    systemsOf(plan).map((wire) => {
      const served = (figure: Figure) => medians.of(scene, wire, "server", figure);
      const values = [
        served("bytes"),
        served("cpuUs"),
        medians.of(scene, wire, "floor", "cpuUs"),
        medians.of(scene, wire, "engine", "engineUs"),
        medians.of(scene, wire, "engine", "allocatedBytes"),
        served("updatesPerS"),
        served("p99GapMs"),
        served("rssMb"),
        served("liveHeapMb"),
      ];
      const name = wire === "colyseus" ? "Colyseus" : `\`${wire}\``;
      return [`\`${scene}\``, name, counted(served("viewers")), ...values.map(written)];
    }),
  );
  const costs = ["Bytes", "CPU, µs", "Floor, µs", "Engine, µs", "Allocated, bytes"];
  const rest = ["Updates a second", "p99 gap, ms", "Resident, MB", "Live heap, MB"];
  return table(["Scene", "System", "Viewers", ...costs, ...rest], rows);
}

function growthAndIdle(plan: Plan, medians: Medians): string {
  const grown = (figure: Figure) => medians.of("crowd", leadWire(plan), "growth", figure);
  const idle = (figure: Figure) => medians.of("idle", idleWire(plan), "server", figure);
  const lines = [];
  if (grown("engineUs") !== undefined) {
    lines.push(`With ${counted(grown("viewers"))} viewers, \`crowd\`'s engine takes ${written(grown("engineUs"))} µs.`);
  }
  if (idle("coreShare") !== undefined) {
    const size = `${counted(idle("instances"))} idle instances with ${counted(idle("viewers"))} connected players`;
    lines.push(`${size} use ${written(idle("coreShare"))} of a core.`);
  }
  return lines.join("\n");
}

function method({ plan, machine, runs }: Journal): string {
  const { repeat, sockets, engine, scale } = plan;
  const runtimes = new Set(
    runs.flatMap(({ runtime, flags }) => (runtime ? `${runtime}${flags ? ` with \`${flags}\`` : ""}` : [])),
  );
  return [
    `Bytes and microseconds are for one update to one viewer. Each figure is ${repeat === 1 ? "from one run" : `the median of ${repeat} runs`}.`,
    `Runs warmed up for ${sockets.warmup} s and measured ${sockets.seconds} s; the engine's took ${engine.warmup} s and ${engine.seconds} s.`,
    ...(plan.colyseus
      ? ["Colyseus's engine is at the same size as Tickwire's, and its other figures are at the size that it holds."]
      : []),
    ...(scale === 1 ? [] : [`**The scenes were scaled by ${scale}, and the targets are meant for their full size.**`]),
    `${[machine, ...runtimes].join("; ")}.`,
  ].join("\n");
}

function targetTable(targets: Target[]): string {
  const scenes = [...new Set(targets.map(({ scene }) => scene))];
  const cell = (name: string, scene: Scene) => {
    const target = targets.find((each) => each.name === name && each.scene === scene);
    if (!target) return "";
    if (target.value === undefined) return "**not measured**";
    const verdict = isMet(target) ? "met" : target.isBehind ? "**missed**, as it fell behind" : "**missed**";
    return `${written(target.value)} (${target.sign} ${target.limit}) ${verdict}`;
  };
  const rows = [...new Set(targets.map(({ name }) => name))].map((name) => [
    name,
    ...scenes.map((scene) => cell(name, scene)),
  ]);
  return table(["Target", ...scenes.map((scene) => `\`${scene}\``)], rows);
}

function warnings({ plan, runs }: Journal, medians: Medians): string {
  const lines = invalidRuns(runs).map((run) => `- **Not valid, and in no median:** ${nameOf(run)}: ${run.fault}`);
  const kinds = new Map(runs.filter((run) => run.role !== "search").map((run) => [nameOf(run), run]));
  for (const [name, { scene, wire, role }] of kinds) {
    const count = medians.validRuns(scene, wire, role).length;
    // A wire that is not in the plan was run once, for its bytes.
    const due = scene === "idle" || systemsOf(plan).includes(wire) ? plan.repeat : 1;
    if (count < due) lines.push(`- **Too few runs:** ${name} has ${count} of ${due}.`);
    if (role === "server" && scene !== "idle" && medians.isBehind(scene, wire))
      lines.push(`- **Behind:** ${name} sent fewer than ${HELD_RATE} updates a second.`);
  }
  return lines.join("\n");
}
