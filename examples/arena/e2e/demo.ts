import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

export const TARGET = fileURLToPath(new URL("../target", import.meta.url));

function javaArguments(flags: string[]): string[] {
  if (!existsSync(join(TARGET, "lib"))) throw new Error("Run `mvn -pl examples/arena -am package -DskipTests` first.");
  const classPath = [join(TARGET, "classes"), join(TARGET, "lib", "*")].join(delimiter);
  return ["-cp", classPath, "dev.tickwire.examples.arena.Demo", ...flags];
}

/** Runs a Demo that is expected to end by itself. */
export function runDemo(...flags: string[]) {
  return spawnSync("java", javaArguments(flags), { encoding: "utf8", timeout: 60_000 });
}

/** Starts the Demo, on a free port unless one is given. It stops with the test. */
export async function startDemo({ bots = 0, port = "0", withTcp = false } = {}) {
  const flags = ["--port", port, "--bots", `${bots}`, ...(withTcp ? ["--tcp-port", "0"] : [])];
  const java = spawn("java", javaArguments(flags), {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exited = once(java, "exit");
  const stop = async () => {
    java.kill();
    await exited;
  };
  onTestFinished(stop);
  const lines: string[] = [];
  for await (const line of createInterface(java.stdout)) {
    if (lines.push(line) < (withTcp ? 2 : 1)) continue;
    const [url = "", tcpUrl = ""] = lines;
    return { url, tcpUrl, port: new URL(url).port, stop };
  }
  throw new Error("The Demo ended without printing its URL.");
}
