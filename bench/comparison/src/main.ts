// bench/compare starts here, with the repository's folder as its first argument.
import { existsSync, writeFileSync } from "node:fs";
import { availableParallelism, cpus, type } from "node:os";
import { dirname, join } from "node:path";
import { chart } from "./chart.ts";
import { estimate, inWords, secondsFor } from "./estimate.ts";
import { beginJournal, readJournal } from "./journal.ts";
import { prepare } from "./launcher.ts";
import { written } from "./numbers.ts";
import { HELP, type Plan, readOptions, scenesOf, UsageError } from "./options.ts";
import { invalidRuns, report } from "./report.ts";
import { type Job, nameOf, type Outcome } from "./runs.ts";
import { Schedule } from "./schedule.ts";

const GLIMPSED = ["viewers", "cpuUs", "engineUs", "coreShare", "bytes", "updatesPerS"] as const;

function glimpse(outcome: Outcome): string {
  const figures = GLIMPSED.flatMap((figure) => (outcome[figure] ? `${figure} ${written(outcome[figure])}` : []));
  return [...figures, ...(outcome.valid ? [] : [`NOT VALID: ${outcome.fault}`])].join(", ");
}

/** Returns the file of runs. */
async function compare(root: string, plan: Plan, expectedSeconds: number): Promise<string> {
  const launch = prepare(root, plan);
  const file = join(root, "bench/target", `compare-${new Date().toISOString().slice(0, 19).replaceAll(":", "")}.jsonl`);
  const machine = `${availableParallelism()} CPUs (${cpus()[0]?.model.trim()}), ${type()}`;
  const keep = beginJournal(file, { plan, machine });
  console.error(`The runs go to ${file}`);
  const startMs = performance.now();
  let expectedSoFar = 0;
  const measure = async (job: Job) => {
    const gone = (performance.now() - startMs) / 1000;
    const slowness = expectedSoFar === 0 ? 1 : gone / expectedSoFar;
    const clock = `${inWords(gone)} gone, ${inWords((expectedSeconds - expectedSoFar) * slowness)} left`;
    process.stderr.write(`[${clock}] ${nameOf(job)}: `);
    const outcome = launch(job);
    console.error(glimpse(outcome));
    expectedSoFar += secondsFor(job);
    return outcome;
  };
  await new Schedule(plan, measure, keep).run();
  return file;
}

/** Returns the exit status. */
function show(file: string, chartFile = `${file.replace(/\.jsonl$/, "")}.svg`): number {
  const journal = readJournal(file);
  process.stdout.write(report(journal));
  if (scenesOf(journal.plan).length > 0) {
    writeFileSync(chartFile, chart(journal));
    console.error(`The chart is ${chartFile}`);
  }
  return invalidRuns(journal.runs).length === 0 ? 0 : 1;
}

async function main([root = ".", ...args]: string[]): Promise<number> {
  const options = readOptions(args);
  if (options.help) {
    console.log(HELP);
    return 0;
  }
  if (options.chart !== undefined && !existsSync(dirname(options.chart)))
    throw new UsageError(`Give --chart a file in a folder that exists, not ${options.chart}.`);
  if (options.from !== undefined) return show(options.from, options.chart);
  const { runs, seconds } = await estimate(options.plan);
  console.error(
    `This is about ${runs} runs, which take about ${inWords(seconds)} on a quiet machine, after any build.`,
  );
  return options.dryRun ? 0 : show(await compare(root, options.plan, seconds), options.chart);
}

try {
  process.exitCode = await main(process.argv.slice(2));
} catch (error) {
  if (!(error instanceof UsageError)) throw error;
  console.error(error.message);
  process.exitCode = 2;
}
