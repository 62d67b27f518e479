// A comparison's file: a line of JSON for its plan and machine, and then one for each run.
import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { type Plan, UsageError } from "./options.ts";
import type { Run } from "./runs.ts";

export interface Heading {
  plan: Plan;
  machine: string;
}

export interface Journal extends Heading {
  runs: Run[];
}

/** Returns what adds a run. Each is written at once, so a comparison that is interrupted loses none. */
export function beginJournal(file: string, heading: Heading): (run: Run) => void {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, `${JSON.stringify(heading)}\n`);
  return (run) => appendFileSync(file, `${JSON.stringify(run)}\n`);
}

export function readJournal(file: string): Journal {
  try {
    const lines = readFileSync(file, "utf8").trimEnd().split("\n");
    const [heading, ...runs] = lines.map((line) => JSON.parse(line));
    if (!Array.isArray(heading?.plan?.scenes)) throw new Error("its first line is not a plan");
    const stray = runs.findIndex((run) => typeof run?.valid !== "boolean" || typeof run.role !== "string");
    if (stray >= 0) throw new Error(`line ${stray + 2} is not a run`);
    return { plan: heading.plan, machine: heading.machine, runs };
  } catch (error) {
    throw new UsageError(`${file} can't be read as a comparison: ${(error as Error).message}`);
  }
}
