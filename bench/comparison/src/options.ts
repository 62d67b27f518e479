// The command line of bench/compare.
import { parseArgs } from "node:util";
import { SCENES, type Scene, WIRES, type Wire } from "./runs.ts";

export const HELP = `Usage: bench/compare [OPTION]...
Runs Tickwire, the floor and Colyseus in turn, and prints their medians and the targets as Markdown.
It exits with 1 if any run was not valid. A missed target is not an error.
  --scenes LIST       Any of match,arena,crowd,growth,idle (all). growth is crowd's engine at ten times the size.
  --wires LIST        Any of packed1,packed2,catalog (all). Left out, packed1 still gives packed2 its bytes to beat.
  --no-colyseus       Leaves out Colyseus.
  --repeat N          Rounds, of which each figure is the median (3).
  --warmup S          Seconds before measuring a run on sockets (20).
  --seconds S         Seconds to measure it (20).
  --engine-warmup S   The same for an engine run, and for a trial of a size for Colyseus (5, or --warmup if less).
  --engine-seconds S  Seconds to measure those (3, or --seconds if less).
  --scale F           Scales every scene, up to 1.
  --idle-players N    The players at each of idle's tables (3).
  --jvm-flag=FLAG     Gives Tickwire's JVM a flag, after the recommended ones. It may be repeated.
  --chart FILE        Where to write the chart (beside the file of runs).
  --dry-run           Says how long it would take, and runs nothing.
  --from FILE         Prints the tables and writes the chart again, from the runs of an earlier comparison.`;

/** A fault in what was asked for, which running again would not mend. */
export class UsageError extends Error {}

export interface Length {
  warmup: number;
  seconds: number;
}

/** What a comparison measures. */
export interface Plan {
  scenes: (Scene | "growth")[];
  wires: Wire[];
  colyseus: boolean;
  repeat: number;
  scale: number;
  sockets: Length;
  engine: Length;
  idlePlayers: number;
  jvmFlags: string[];
}

export interface Options {
  plan: Plan;
  help: boolean;
  dryRun: boolean;
  from: string | undefined;
  chart: string | undefined;
}

/** Returns the wire of the targets that name none, and of `growth` and `idle`. */
export function leadWire({ wires }: Plan): Wire {
  return wires.includes("packed2") ? "packed2" : wires.includes("packed1") ? "packed1" : "catalog";
}

/** `idle` has no catalog bots. */
export const idleWire = (plan: Plan): Wire => (leadWire(plan) === "packed1" ? "packed1" : "packed2");

export const scenesOf = (plan: Plan) => SCENES.filter((scene) => plan.scenes.includes(scene));

const RULES = {
  "0 or more": (value: number) => value >= 0,
  "more than 0": (value: number) => value > 0,
  "more than 0 and up to 1": (value: number) => value > 0 && value <= 1,
  "a whole number from 0": (value: number) => Number.isInteger(value) && value >= 0,
  "a whole number from 1": (value: number) => Number.isInteger(value) && value >= 1,
};

export function readOptions(args: string[]): Options {
  const values = parse(args);
  const number = (flag: keyof typeof values, usual: number, rule: keyof typeof RULES) => {
    const text = values[flag];
    if (typeof text !== "string") return usual;
    if (text.trim() !== "" && Number.isFinite(Number(text)) && RULES[rule](Number(text))) return Number(text);
    throw new UsageError(`--${flag} is "${text}". Give ${rule}.`);
  };
  const sockets = { warmup: number("warmup", 20, "0 or more"), seconds: number("seconds", 20, "more than 0") };
  const plan: Plan = {
    scenes: chosen("scenes", values.scenes, [...SCENES, "growth", "idle"]),
    wires: chosen("wires", values.wires, WIRES),
    colyseus: !values["no-colyseus"],
    repeat: number("repeat", 3, "a whole number from 1"),
    scale: number("scale", 1, "more than 0 and up to 1"),
    sockets,
    engine: {
      warmup: number("engine-warmup", Math.min(5, sockets.warmup), "0 or more"),
      seconds: number("engine-seconds", Math.min(3, sockets.seconds), "more than 0"),
    },
    idlePlayers: number("idle-players", 3, "a whole number from 0"),
    jvmFlags: values["jvm-flag"] ?? [],
  };
  return { plan, help: !!values.help, dryRun: !!values["dry-run"], from: values.from, chart: values.chart };
}

function parse(args: string[]) {
  const text = { type: "string" } as const;
  const flag = { type: "boolean" } as const;
  const options = {
    scenes: text,
    wires: text,
    "no-colyseus": flag,
    repeat: text,
    warmup: text,
    seconds: text,
    "engine-warmup": text,
    "engine-seconds": text,
    scale: text,
    "idle-players": text,
    "jvm-flag": { ...text, multiple: true },
    chart: text,
    "dry-run": flag,
    from: text,
    help: { ...flag, short: "h" },
  } as const;
  try {
    return parseArgs({ args, options }).values;
  } catch (error) {
    throw new UsageError(`${(error as Error).message}\nSee bench/compare --help.`);
  }
}

function chosen<T extends string>(flag: string, list: string | undefined, all: readonly T[]): T[] {
  const names = list?.split(",") ?? all;
  const unknown = names.find((name) => !all.some((known) => known === name));
  if (unknown !== undefined) throw new UsageError(`--${flag} has "${unknown}". Give any of ${all.join(",")}.`);
  return all.filter((name) => names.includes(name));
}
