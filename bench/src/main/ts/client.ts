// The TypeScript client's benchmark. See docs/benchmarks.md.

import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { flight } from "./drones.ts";
import { play, ROUND_UPDATES, WARM_UP_UPDATES } from "./play.ts";
import { catalog, packed } from "./recordings.ts";

const USAGE = "Usage: bench/client [--objects N] [--rounds N]. The defaults are 1000 and 21.";

function readOptions(): { objects: number; rounds: number } {
  try {
    const { values } = parseArgs({ options: { objects: { type: "string" }, rounds: { type: "string" } } });
    const options = { objects: Number(values.objects ?? 1000), rounds: Number(values.rounds ?? 21) };
    const bad = Object.entries(options).find(([, value]) => !(Number.isInteger(value) && value > 0));
    if (bad) throw new Error(`--${bad[0]} takes a whole number above 0.`);
    return options;
  } catch (error) {
    console.error(`${(error as Error).message}\n${USAGE}`);
    return process.exit(2);
  }
}

const { objects, rounds } = readOptions();
const ticks = flight(objects, WARM_UP_UPDATES + rounds * ROUND_UPDATES);
const runtime = (name: string) => readFileSync(`web/dist/${name}.js`, "utf8");
const figures = {
  packed: await play(runtime("runtime"), packed(ticks), ticks),
  catalog: await play(runtime("catalog-runtime"), catalog(ticks), ticks),
};
console.log(JSON.stringify({ objects, rounds, node: process.version, ...figures }));
if (!figures.packed.valid || !figures.catalog.valid) process.exitCode = 1;
