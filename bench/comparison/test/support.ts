import type { Journal } from "../src/journal.ts";
import { readOptions } from "../src/options.ts";
import type { Job, Outcome, Run } from "../src/runs.ts";
import { Schedule } from "../src/schedule.ts";

export const planOf = (flags: string) => readOptions(flags.split(" ").filter(Boolean)).plan;

/** A machine on which every run gives the same figures, and meets every target. */
function steady({ wire, role, scale }: Job): Outcome {
  const isColyseus = wire === "colyseus";
  return {
    valid: true,
    instances: 50 * scale,
    viewers: 800 * scale,
    bytes: { packed1: 700, packed2: 140.4, catalog: 1000, colyseus: 1100 }[wire],
    cpuUs: isColyseus ? 50 : role === "floor" ? 10 : 12,
    engineUs: isColyseus ? 30 : 0.1,
    ...(isColyseus ? {} : { allocatedBytes: 8 }),
    coreShare: 0.05,
    updatesPerS: 20,
    p99GapMs: 55,
    rssMb: 150,
    liveHeapMb: 30,
  };
}

/** Goes through a comparison in which `differ` changes what runs give. `nth` counts a job's earlier runs. */
export async function compared(
  flags: string,
  differ: (job: Job, nth: number) => Partial<Outcome> | false | undefined = () => false,
): Promise<Journal> {
  const plan = planOf(flags);
  const runs: Run[] = [];
  const earlier: string[] = [];
  const measure = async (job: Job) => {
    const key = JSON.stringify(job);
    const nth = earlier.filter((each) => each === key).length;
    earlier.push(key);
    return { ...steady(job), ...differ(job, nth) };
  };
  await new Schedule(plan, measure, (run) => runs.push(run)).run();
  return { plan, machine: "A machine", runs };
}
