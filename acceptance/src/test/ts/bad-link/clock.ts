// Puts this process's timers and random numbers under the test's control.

import { setImmediate } from "node:timers/promises";

const timers = new Map<number, { at: number; run(): void }>();
let lastId = 0;
let now = 0;

function schedule(run: () => void, ms: number, id = ++lastId): number {
  timers.set(id, { at: now + Math.max(1, ms), run });
  return id;
}

function repeat(run: () => void, ms: number, id = ++lastId): number {
  const again = () => {
    repeat(run, ms, id);
    run();
  };
  return schedule(again, ms, id);
}

const cancel = (id: number) => timers.delete(id);
Object.assign(globalThis, { setTimeout: schedule, setInterval: repeat, clearTimeout: cancel, clearInterval: cancel });
performance.now = () => now;

export function seed(state: number): void {
  Math.random = () => {
    state = (state * 48271 + 1) % 0x7fffffff;
    return state / 0x7fffffff;
  };
}

/** Runs the timers that are due before `time`, and the promises that each of them settles. */
export async function advanceTo(time: number): Promise<void> {
  for (;;) {
    await setImmediate();
    const [first] = [...timers].filter(([, { at }]) => at < time).sort(([, a], [, b]) => a.at - b.at);
    if (!first) break;
    timers.delete(first[0]);
    now = first[1].at;
    first[1].run();
  }
  now = time;
}
