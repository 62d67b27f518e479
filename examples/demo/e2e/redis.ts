import { spawn } from "node:child_process";
import { randomInt } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import type { StopLater } from "./demo.ts";

/** Below the range from which outgoing connections take theirs, so that a port stays free until its server is up. */
const FIRST_PORT = 12_000;
const PORT_COUNT = 20_000;
let nextPort = randomInt(PORT_COUNT);

/** For a server that must know its port before it starts. */
export async function freePort(): Promise<string> {
  const port = FIRST_PORT + (nextPort++ % PORT_COUNT);
  const probe = createServer();
  try {
    await once(probe.listen(port, "127.0.0.1"), "listening");
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EADDRINUSE") throw error;
    return freePort();
  }
  await once(probe.close(), "close");
  return `${port}`;
}

/** Starts a real Redis or Valkey that saves nothing: the program that REDIS_SERVER names, or else redis-server. */
export async function startRedis(stopLater: StopLater) {
  const program = process.env.REDIS_SERVER || "redis-server";
  const port = await freePort();
  let stop = async () => {};

  function start(): Promise<void> {
    const flags = ["--port", port, "--bind", "127.0.0.1", "--save", "", "--dbfilename", `tickwire-${port}.rdb`];
    const redis = spawn(program, flags, { cwd: tmpdir(), stdio: ["ignore", "pipe", "inherit"] });
    const closed = new Promise((resolve) => redis.on("close", resolve));
    stop = async () => {
      redis.kill("SIGKILL");
      await closed;
    };
    return new Promise((ready, fail) => {
      let log = "";
      redis.stdout.on("data", (text) => {
        log += text;
        if (log.includes("Ready to accept connections")) ready();
      });
      redis.on("error", (cause) => fail(new Error(`These tests need ${program}, which ./check installs.`, { cause })));
      redis.on("close", () => fail(new Error(`${program} ended:\n${log}`)));
    });
  }

  stopLater(() => stop());
  await start();
  /** After `stop`, `start` brings it back empty, on the same port. */
  return { url: `redis://127.0.0.1:${port}`, start, stop: () => stop() };
}
