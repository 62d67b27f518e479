import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { afterAll, beforeAll, onTestFinished } from "vitest";

export const TARGET = fileURLToPath(new URL("../target", import.meta.url));

function javaArguments(main: string, flags: string[]): string[] {
  if (!existsSync(join(TARGET, "lib"))) throw new Error("Run `mvn -pl examples/arena -am package -DskipTests` first.");
  const classPath = ["classes", "test-classes", "lib/*"].map((part) => join(TARGET, part)).join(delimiter);
  return ["-cp", classPath, `dev.tickwire.examples.arena.${main}`, ...flags];
}

/** Runs a Demo that is expected to end by itself. */
export function runDemo(...flags: string[]) {
  return spawnSync("java", javaArguments("Demo", flags), { encoding: "utf8", timeout: 60_000 });
}

/** Starts the Demo, on a free port. It stops with the test. */
export function startDemo({ bots = 0, withTcp = false } = {}) {
  const flags = ["--port", "0", "--bots", `${bots}`, ...(withTcp ? ["--tcp-port", "0"] : [])];
  return start(javaArguments("Demo", flags), withTcp ? 2 : 1);
}

/** Runs one Demo with no bots for all of a file's tests. `newRoom` gives the query of a room that nobody is in. */
export function shareDemo() {
  let stop = async () => {};
  let rooms = 0;
  const shared = {
    url: "",
    port: "",
    newRoom: (wire = "packed") => `?room=${++rooms}&wire=${wire}`,
  };
  beforeAll(async () => {
    const { url, port } = await start(javaArguments("Demo", ["--port", "0", "--bots", "0"]), 1, (end) => {
      stop = end;
    });
    Object.assign(shared, { url, port });
  });
  afterAll(() => stop());
  return shared;
}

/** Starts a server whose "arena" has another schema. */
export function startNextArena() {
  return start(javaArguments("NextArena", []), 1);
}

async function start(
  args: string[],
  urlCount: number,
  stopLater: (stop: () => Promise<void>) => void = onTestFinished,
) {
  const java = spawn("java", args, { stdio: ["ignore", "pipe", "inherit"] });
  const exited = once(java, "exit");
  const stop = async () => {
    java.kill();
    await exited;
  };
  stopLater(stop);
  const lines: string[] = [];
  for await (const line of createInterface(java.stdout)) {
    if (lines.push(line) < urlCount) continue;
    const [url = "", tcpUrl = ""] = lines;
    return { url, tcpUrl, port: new URL(url).port, stop };
  }
  throw new Error("The server ended without printing its URL.");
}
