// The Node side of Pages.java. Each line in names an action, and gets one line back.

import { createInterface } from "node:readline";
import { setImmediate } from "node:timers/promises";
import { format } from "node:util";
import * as clerk from "./clerk.ts";
import { seed } from "./clock.ts";
import * as pilot from "./pilot.ts";
import * as shepherd from "./shepherd.ts";
import { acts, runUntil } from "./sockets.ts";

const actions: Record<string, (...args: never[]) => unknown> = { seed, runUntil, ...clerk, ...pilot, ...shepherd };

let error: string | undefined;
console.error = (...parts) => {
  error ??= format(...parts);
};

for await (const line of createInterface({ input: process.stdin })) {
  const { action, args } = JSON.parse(line);
  const result = await (async () => actions[action](...(args as never[])))().catch(console.error);
  await setImmediate();
  console.log(JSON.stringify({ result, error, acts: acts.splice(0) }));
}
