// The runs of a comparison, and their medians.

export const SCENES = ["match", "arena", "crowd"] as const;
export const WIRES = ["packed1", "packed2", "catalog"] as const;

/** The updates a second that count as holding the rate. */
export const HELD_RATE = 19;
/** How many times larger `crowd` is made, to see how the engine's cost grows. */
export const GROWTH = 10;

export type Scene = (typeof SCENES)[number] | "idle";
export type Wire = (typeof WIRES)[number];
export type System = Wire | "colyseus";

/** A `growth` run is the engine at the larger size. A `search` run looks for Colyseus's size, and is in no median. */
export type Role = "server" | "floor" | "engine" | "growth" | "search";

export interface Job {
  scene: Scene;
  wire: System;
  role: Role;
  scale: number;
  warmup: number;
  seconds: number;
  frameBytes?: number;
  players?: number;
}

export type Figure =
  | "instances"
  | "viewers"
  | "bytes"
  | "cpuUs"
  | "engineUs"
  | "allocatedBytes"
  | "coreShare"
  | "updatesPerS"
  | "p99GapMs"
  | "rssMb"
  | "liveHeapMb";

/** What a run prints. A figure that it could not work out is null. */
export type Outcome = { [F in Figure]?: number | null } & {
  valid: boolean;
  runtime?: string;
  flags?: string;
  /** Why it is not valid. */
  fault?: string;
};

export type Run = Job & Outcome;

export function median(values: number[]): number | undefined {
  const sorted = values.toSorted((a, b) => a - b);
  const low = sorted[(sorted.length - 1) >> 1];
  const high = sorted[sorted.length >> 1];
  return low === undefined || high === undefined ? undefined : (low + high) / 2;
}

export const nameOf = ({ scene, wire, role }: Pick<Job, "scene" | "wire" | "role">) => `${scene} ${wire} ${role}`;

/** Gives each figure as the median of the valid runs. */
export class Medians {
  private readonly runs: Run[];

  constructor(runs: Run[]) {
    this.runs = runs;
  }

  validRuns(scene: Scene, wire: System, role: Role): Run[] {
    return this.runs.filter((run) => run.valid && run.scene === scene && run.wire === wire && run.role === role);
  }

  of(scene: Scene, wire: System, role: Role, figure: Figure): number | undefined {
    return median(this.validRuns(scene, wire, role).flatMap((run) => run[figure] ?? []));
  }

  /** Tells whether a server was measured, and fell short of the rate. */
  isBehind(scene: Scene, wire: System): boolean {
    return (this.of(scene, wire, "server", "updatesPerS") ?? HELD_RATE) < HELD_RATE;
  }
}
