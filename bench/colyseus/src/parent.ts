// The parent's end of child.ts.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import type { Handlers, Options } from "./child.ts";

export interface Child<H extends Handlers> {
  ask<Q extends keyof H>(question: Q, ...argument: Parameters<H[Q]>): Promise<Awaited<ReturnType<H[Q]>>>;
  stop(): Promise<unknown>;
}

/** Starts a child, pinned to a CPU if one is given. It ends when it is stopped, or when this process ends. */
export async function start<H extends Handlers>(
  name: string,
  options: Options,
  cpu: string | undefined,
  flags: string[],
): Promise<Child<H>> {
  const script = fileURLToPath(new URL(`${name}.js`, import.meta.url));
  const words = ["--expose-gc", ...flags, script, JSON.stringify(options)];
  const pinned = cpu !== undefined;
  const child = spawn(pinned ? "taskset" : process.execPath, pinned ? ["-c", cpu, process.execPath, ...words] : words, {
    stdio: ["ignore", 2, 2, "ipc"],
    // Nothing else, so that no proxy or cloud setting reaches Colyseus.
    env: { PATH: process.env.PATH, NODE_ENV: "production" },
  });
  const exit = once(child, "exit");
  const answer = () =>
    Promise.race([
      once(child, "message").then(([message]) => message),
      exit.then(([code, signal]) => Promise.reject(new Error(`The ${name} process ended early: ${code ?? signal}.`))),
    ]);
  await answer();
  return {
    ask(question, ...[argument]) {
      child.send({ question, argument });
      return answer();
    },
    stop() {
      child.kill();
      return exit;
    },
  };
}
