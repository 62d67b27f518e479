// Guesses how long a comparison takes, by going through its schedule without running anything.
import type { Plan } from "./options.ts";
import type { Job, Scene } from "./runs.ts";
import { Schedule } from "./schedule.ts";

/** About the largest scale at which Colyseus holds each scene on one core. */
const USUALLY_HELD: Record<Scene, number> = { match: 0.5, arena: 0.25, crowd: 0.0625, idle: 1 };

/** About what its engine takes for an update of the full crowd, by which the search skips sizes. */
const CROWD_ENGINE_US = 1200;

/** Adds what starting the processes, seating the bots and checking them takes. */
export function secondsFor({ scene, wire, role, scale, warmup, seconds, players = 0 }: Job): number {
  const measured = warmup + seconds;
  if (scene === "idle") return measured + 4 + 4 * players * scale;
  if (wire === "colyseus") return measured + 2 + (scene === "crowd" ? 8 : role === "engine" ? 0 : 3) * scale;
  if (role === "growth") return measured + 2 + 0.6 * scale;
  return measured + (role === "engine" ? 2.5 : 4 + 2 * scale);
}

export async function estimate(plan: Plan): Promise<{ runs: number; seconds: number }> {
  const total = { runs: 0, seconds: 0 };
  const pretend = async (job: Job) => {
    total.runs++;
    total.seconds += secondsFor(job);
    const engine = job.scene === "crowd" ? { viewers: 2000 * job.scale, engineUs: CROWD_ENGINE_US * job.scale } : {};
    return { ...engine, valid: true, bytes: 1, updatesPerS: job.scale <= USUALLY_HELD[job.scene] ? 20 : 0 };
  };
  await new Schedule(plan, pretend, () => {}).run();
  return total;
}

export function inWords(seconds: number): string {
  return seconds < 90 ? `${Math.max(0, Math.round(seconds))} s` : `${Math.round(seconds / 60)} min`;
}
