import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { onTestFinished } from "vitest";

type Settings = Record<string, string>;

/** A user who has never installed Tickwire. Other libraries come from the real local repository, to save downloads. */
export class Machine {
  readonly repository: string;
  readonly #env: NodeJS.ProcessEnv;

  constructor(folder: string) {
    const real = join(homedir(), ".m2/repository");
    this.repository = join(folder, "m2");
    linkAllBut("dev", real, this.repository);
    linkAllBut("tickwire", join(real, "dev"), join(this.repository, "dev"));

    // `npm run` and git's hooks describe this checkout in the environment.
    const own = Object.entries(process.env).filter(([name]) => !/^(npm_(?!config_registry)|GIT_|NODE_ENV$)/.test(name));
    this.#env = {
      ...Object.fromEntries(own),
      PATH: process.env.PATH?.split(delimiter)
        .filter((folder) => !folder.includes("node_modules"))
        .join(delimiter),
      // These programs are over before the optimizing compiler pays for itself.
      JAVA_TOOL_OPTIONS: `${process.env.JAVA_TOOL_OPTIONS ?? ""} -XX:TieredStopAtLevel=1`,
      MAVEN_OPTS: `${process.env.MAVEN_OPTS ?? ""} -Dmaven.repo.local=${this.repository}`,
      MAVEN_SKIP_RC: "true",
      npm_config_prefer_offline: "true",
    };
  }

  /** Runs a command to its end, and returns what it printed. */
  async run(folder: string, ...command: string[]): Promise<string> {
    const { ended, output } = this.#spawn(folder, command, {});
    const [status] = await ended;
    if (status !== 0) throw new Error(`${command.join(" ")} ended with ${status}:\n${output()}`);
    return output();
  }

  /** Starts a new game's server, and waits for its URL. */
  async serve(folder: string, command: string[], settings: Settings = {}) {
    const { child, ended, output, stop } = this.#spawn(folder, command, { PORT: "0", ADMIN_PORT: "0", ...settings });
    const url = await new Promise<string>((resolve, reject) => {
      child.stdout.on("data", () => {
        const found = /Play at (\S+)\n/.exec(output())?.[1];
        if (found) resolve(found);
      });
      ended.then(() => reject(new Error(`${command.join(" ")} ended with no URL:\n${output()}`)), reject);
    });
    return { url, dashboardUrl: /Dashboard at (\S+)/.exec(output())?.[1] ?? "", stop };
  }

  #spawn(cwd: string, [program = "", ...args]: string[], settings: Settings) {
    const env = { ...this.#env, ...settings };
    const child = spawn(program, args, { cwd, env, stdio: ["ignore", "pipe", "pipe"], detached: true });
    const ended = once(child, "close");
    let output = "";
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding("utf8").on("data", (text) => {
        output += text;
      });
    }
    /** Signals its whole group, as Ctrl-C does. */
    const stop = async () => {
      if (child.pid && child.exitCode === null && child.signalCode === null) process.kill(-child.pid, "SIGINT");
      await ended;
    };
    onTestFinished(stop);
    return { child, ended, stop, output: () => output };
  }
}

function linkAllBut(omitted: string, from: string, to: string): void {
  mkdirSync(to, { recursive: true });
  for (const name of existsSync(from) ? readdirSync(from) : []) {
    if (name !== omitted) symlinkSync(join(from, name), join(to, name));
  }
}
