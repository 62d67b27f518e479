import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { afterAll, beforeAll, onTestFinished } from "vitest";

export const TARGET = fileURLToPath(new URL("../target", import.meta.url));
const DEMO = "demo.Demo";
const FOR_A_TEST = ["--port", "0", "--drain-seconds", "0"];

function javaArguments(main: string, flags: string[]): string[] {
  if (!existsSync(join(TARGET, "lib"))) throw new Error("Run `mvn -pl examples/demo -am package -DskipTests` first.");
  const classPath = ["classes", "test-classes", "../../arena/target/test-classes", "lib/*"]
    .map((part) => join(TARGET, part))
    .join(delimiter);
  // These servers are gone before the optimizing compiler pays for itself.
  return ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-cp", classPath, `dev.tickwire.examples.${main}`, ...flags];
}

/** Runs a Demo that is expected to end by itself. */
export function runDemo(...flags: string[]) {
  return spawnSync("java", javaArguments(DEMO, flags), { encoding: "utf8", timeout: 60_000 });
}

/** Starts the Demo, on a free port. It stops with the test. */
export function startDemo({ bots = 0, withTcp = false, adminToken = undefined as string | undefined } = {}) {
  const flags = [...FOR_A_TEST, "--bots", `${bots}`, ...(withTcp ? ["--tcp-port", "0"] : [])];
  return start(javaArguments(DEMO, flags), { lineCount: withTcp ? 3 : 2, adminToken });
}

/** Runs one Demo with no bots for all of a file's tests. `newRoom` gives the query of a room that nobody is in. */
export function shareDemo() {
  let stop = async () => {};
  let rooms = 0;
  const shared = {
    url: "",
    arenaUrl: "",
    diceUrl: "",
    dashboardUrl: "",
    port: "",
    newRoom: (wire = "packed") => `?room=${++rooms}&wire=${wire}`,
  };
  beforeAll(async () => {
    const stopLater = (end: () => Promise<void>) => {
      stop = end;
    };
    const started = await start(javaArguments(DEMO, [...FOR_A_TEST, "--bots", "0"]), { stopLater });
    Object.assign(shared, started);
  });
  afterAll(() => stop());
  return shared;
}

/** Starts a server whose "arena" has another schema. */
export function startNextArena() {
  return start(javaArguments("arena.NextArena", []), { lineCount: 1 });
}

/** Starts a server whose game, "swarm", has what the examples don't: a huge world, a clamped field and a hang. */
export function startSwarm() {
  return start(javaArguments("demo.Swarm", []));
}

/** Starts the Demo as a node of a cluster. After `drain` it plays on for as long as a test may take. */
export function startNode(redisUrl: string, port: string, stopLater: StopLater, ...flags: string[]) {
  const cluster = ["--redis", redisUrl, "--port", port, "--public-url", `http://127.0.0.1:${port}`];
  return start(javaArguments(DEMO, [...cluster, "--bots", "0", "--drain-seconds", "180", ...flags]), {
    stopLater,
    stopSignal: "SIGKILL",
  });
}

/** Starts a node whose arena has the same page and another schema. */
export function startNextRelease(redisUrl: string, port: string) {
  return start(javaArguments("arena.NextRelease", [redisUrl, port]));
}

/** The games' pages, on a server or through a proxy. */
export function pagesAt(url: string) {
  return { arenaUrl: `${url}arena/`, diceUrl: `${url}dice/` };
}

export type StopLater = (stop: () => Promise<void>) => void;

interface Launch {
  /** How many lines of URLs it prints. */
  lineCount?: number;
  adminToken?: string | undefined;
  stopLater?: StopLater;
  stopSignal?: NodeJS.Signals;
}

async function start(args: string[], launch: Launch = {}) {
  const { lineCount = 2, adminToken, stopLater = onTestFinished, stopSignal } = launch;
  const env = { ...process.env, TICKWIRE_ADMIN_TOKEN: adminToken };
  const java = spawn("java", args, { env, stdio: ["ignore", "pipe", "inherit"] });
  const exited = once(java, "exit");
  const stop = async () => {
    java.kill(stopSignal);
    await exited;
  };
  stopLater(stop);
  const lines: string[] = [];
  for await (const line of createInterface(java.stdout)) {
    if (lines.push(line) < lineCount) continue;
    const [url = "", tcpUrl = ""] = lines;
    const dashboardUrl = line.replace("Dashboard: ", "");
    return { url, ...pagesAt(url), tcpUrl, dashboardUrl, port: new URL(url).port, stop, drain: () => void java.kill() };
  }
  throw new Error("The server ended without printing its URL.");
}
