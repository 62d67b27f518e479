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
  return ["-cp", classPath, `dev.tickwire.examples.${main}`, ...flags];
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

/** The games' pages, on a server or through a proxy. */
export function pagesAt(url: string) {
  return { arenaUrl: `${url}arena/`, diceUrl: `${url}dice/` };
}

interface Launch {
  /** How many lines of URLs it prints. */
  lineCount?: number;
  adminToken?: string | undefined;
  stopLater?(stop: () => Promise<void>): void;
}

async function start(args: string[], { lineCount = 2, adminToken, stopLater = onTestFinished }: Launch = {}) {
  const env = { ...process.env, TICKWIRE_ADMIN_TOKEN: adminToken };
  const java = spawn("java", args, { env, stdio: ["ignore", "pipe", "inherit"] });
  const exited = once(java, "exit");
  const stop = async () => {
    java.kill();
    await exited;
  };
  stopLater(stop);
  const lines: string[] = [];
  for await (const line of createInterface(java.stdout)) {
    if (lines.push(line) < lineCount) continue;
    const [url = "", tcpUrl = ""] = lines;
    const dashboardUrl = line.replace("Dashboard: ", "");
    return { url, ...pagesAt(url), tcpUrl, dashboardUrl, port: new URL(url).port, stop };
  }
  throw new Error("The server ended without printing its URL.");
}
