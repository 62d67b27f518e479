// The command line of bench/colyseus/run.
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import type { BotHandlers } from "./bots.ts";
import type { Options } from "./child.ts";
import type { EngineHandlers } from "./engine.ts";
import type { Usage } from "./gauges.ts";
import { start } from "./parent.ts";
import { sceneOf } from "./scenes.ts";
import type { ServerHandlers } from "./server.ts";

const HELP = `Usage: bench/colyseus/run SCENE [OPTION]...
Measures a scene on Colyseus. The last line is the figures, as JSON. A run that is not valid exits with 1.
  SCENE             match, arena or crowd
  --engine          Times the engine alone, with no sockets.
  --scale F         Scales the instances, or crowd's players, drones and area.
  --warmup S        Seconds before measuring (20).
  --seconds S       Seconds to measure (20).
  --no-fuel         Drops the owner-only field, so that match needs no views.
  --profile FILE    Writes a CPU profile of the measured window.
  --node-flag=FLAG  Gives the measured Node a flag. It may be repeated.`;

/** Long enough for a stopped world to reach the bots of a server that holds its rate. */
const SETTLING_MS = 500;

interface Order {
  options: Options;
  viewers: number;
  isEngine: boolean;
  flags: string[];
  serverCpu: string | undefined;
  botsCpu: string | undefined;
}

interface Outcome {
  figures: Record<string, number>;
  faults: string[];
}

function readOrder(): Order {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      engine: { type: "boolean", default: false },
      scale: { type: "string", default: "1" },
      warmup: { type: "string", default: "20" },
      seconds: { type: "string", default: "20" },
      "no-fuel": { type: "boolean", default: false },
      profile: { type: "string" },
      "node-flag": { type: "string", multiple: true, default: [] },
      "server-cpu": { type: "string" },
      "bots-cpu": { type: "string" },
      help: { type: "boolean", short: "h" },
    },
  });
  if (values.help) {
    console.log(HELP);
    process.exit(0);
  }
  const [name, ...extra] = positionals;
  if (name === undefined || extra.length > 0) throw new Error("Give one scene: match, arena or crowd.");
  const [scale, warmup, seconds] = [Number(values.scale), Number(values.warmup), Number(values.seconds)];
  if (!(scale > 0 && scale <= 10)) throw new Error(`The scale is ${values.scale}. Give more than 0 and up to 10.`);
  if (!(warmup >= 0 && seconds > 0)) throw new Error("Give --warmup 0 or more, and --seconds more than 0.");
  const scene = sceneOf(name, scale);
  return {
    options: { scene: name, scale, warmup, seconds, fuel: !values["no-fuel"], profile: values.profile },
    viewers: scene.instances * scene.players,
    isEngine: values.engine,
    flags: values["node-flag"],
    serverCpu: values["server-cpu"],
    botsCpu: values["bots-cpu"],
  };
}

async function runEngine({ options, flags, serverCpu }: Order): Promise<Outcome> {
  const engine = await start<EngineHandlers>("engine", options, serverCpu, flags);
  const outcome = await engine.ask("measure");
  await engine.stop();
  return outcome;
}

async function runSockets({ options, viewers, flags, serverCpu, botsCpu }: Order): Promise<Outcome> {
  const [server, bots] = await Promise.all([
    start<ServerHandlers>("server", options, serverCpu, flags),
    start<BotHandlers>("bots", options, botsCpu, []),
  ]);
  await bots.ask("join", await server.ask("address"));
  await sleep(options.warmup * 1000);
  const serverBefore = await server.ask("begin");
  const botsBefore = await bots.ask("begin");
  await sleep(options.seconds * 1000);
  const serverAfter = await server.ask("end");
  const seen = await bots.ask("end");
  const memory = await server.ask("freeze");
  await sleep(SETTLING_MS);
  const faults = await bots.ask("audit", await server.ask("truth"));
  await bots.stop();
  await server.stop();

  const coreShare = (from: Usage, to: Usage) => (to.cpuUs - from.cpuUs) / (to.wallMs - from.wallMs) / 1000;
  const figures = {
    cpuUs: (serverAfter.cpuUs - serverBefore.cpuUs) / seen.updates,
    systemUs: (serverAfter.systemUs - serverBefore.systemUs) / seen.updates,
    bytes: seen.bytes / seen.updates,
    updatesPerS: (seen.updates / viewers / (seen.wallMs - botsBefore.wallMs)) * 1000,
    p99GapMs: seen.p99GapMs,
    ...memory,
    inView: seen.objects / seen.checkedFrames,
    coreShare: coreShare(serverBefore, serverAfter),
    botsCoreShare: coreShare(botsBefore, seen),
    delivered: seen.updates / (serverAfter.sent - serverBefore.sent),
  };
  return { figures, faults };
}

function exit(code: number, error: unknown): never {
  console.error(error instanceof Error ? error.message : error);
  process.exit(code);
}

let order: Order;
try {
  order = readOrder();
} catch (error) {
  exit(2, error);
}
const { figures, faults } = await (order.isEngine ? runEngine : runSockets)(order).catch((error) => exit(1, error));
for (const fault of faults) console.error(`Not valid: ${fault}`);
console.log(
  JSON.stringify({
    scene: order.options.scene,
    wire: "colyseus",
    mode: order.isEngine ? "engine" : "server",
    viewers: order.viewers,
    ...Object.fromEntries(Object.entries(figures).map(([name, value]) => [name, Math.round(value * 1000) / 1000])),
    runtime: `Node ${process.versions.node}`,
    flags: order.flags.join(" "),
    valid: faults.length === 0,
  }),
);
process.exitCode = faults.length === 0 ? 0 : 1;
