// Runs one job, through bench/run or bench/colyseus/run.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { type Plan, UsageError } from "./options.ts";
import { type Job, nameOf, type Outcome } from "./runs.ts";

/** How much longer than its warm-up and window a run may take before it is ended. */
const SPARE_SECONDS = 150;
const USAGE_STATUS = 2;

export function argumentsFor(job: Job, jvmFlags: string[]): string[] {
  const words = [job.scene, `--scale=${job.scale}`, `--warmup=${job.warmup}`, `--seconds=${job.seconds}`];
  if (job.role === "engine" || job.role === "growth") words.push("--engine");
  if (job.role === "floor") words.push("--floor", `--frame-bytes=${job.frameBytes}`);
  if (job.players !== undefined) words.push(`--players=${job.players}`);
  if (job.wire !== "colyseus") words.push(`--wire=${job.wire}`, ...jvmFlags.map((flag) => `--jvm-flag=${flag}`));
  return words;
}

/** A run is valid only if it says so and also ends well. */
export function outcomeOf(status: number | null, stdout: string, stderr: string): Outcome {
  let printed: Partial<Outcome> = {};
  try {
    printed = JSON.parse(stdout.trimEnd().split("\n").at(-1) ?? "") ?? {};
  } catch {
    // It failed before it had figures, and stderr says why.
  }
  if (status === 0 && printed.valid === true) return { ...printed, valid: true };
  const lines = stderr.split("\n").filter((line) => /^\S/.test(line) && !line.includes(" INFO "));
  const cause = lines.find((line) => line.startsWith("Not valid: "))?.replace("Not valid: ", "") ?? lines[0];
  return {
    ...printed,
    valid: false,
    fault: status === null ? "it was killed, or hung" : (cause ?? "it gave no figures"),
  };
}

/** Builds and installs what the plan needs, and returns what runs a job. */
export function prepare(root: string, plan: Plan): (job: Job) => Outcome {
  const steps = ["build bench", ...(plan.colyseus ? ["prepare_colyseus"] : []), 'printf %s "$classpath"'];
  const script = ['source "$0/scripts/setup.sh"', 'source "$0/scripts/bench.sh"', "pick_cpus", ...steps].join("\n");
  const setUp = spawnSync("bash", ["-c", script, root], { stdio: ["ignore", "pipe", 2], encoding: "utf8" });
  if (setUp.status !== 0) throw new UsageError("Nothing was run, as the set-up failed. Its error is above.");
  return (job) => {
    const command = join(root, job.wire === "colyseus" ? "bench/colyseus/run" : "bench/run");
    const { status, stdout, stderr } = spawnSync(command, argumentsFor(job, plan.jvmFlags), {
      env: { ...process.env, TICKWIRE_BENCH_CLASSPATH: setUp.stdout },
      timeout: Math.ceil(job.warmup + job.seconds + SPARE_SECONDS) * 1000,
      maxBuffer: 2 ** 28,
      encoding: "utf8",
    });
    const outcome = outcomeOf(status, stdout ?? "", stderr ?? "");
    if (status === USAGE_STATUS) throw new UsageError(`The run "${nameOf(job)}" was refused: ${outcome.fault}`);
    if (!outcome.valid && job.role !== "search") process.stderr.write(`\n${stderr}`);
    return outcome;
  };
}
