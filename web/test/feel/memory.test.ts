import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { build } from "rolldown";
import { beforeAll, expect, test } from "vitest";

let measured: {
  many: number;
  few: number;
  hidden: { heapByMinute: number[]; hits: number; tick: number; x: number; bullets: number[] };
};

beforeAll(async () => {
  const input = fileURLToPath(new URL("memory-probe.ts", import.meta.url));
  const built = await build({ input, platform: "node", output: { format: "cjs", minify: true }, write: false });
  // Compiling on the main thread makes the moment at which the code is warm the same on a busy machine.
  const flags = ["--expose-gc", "--no-concurrent-recompilation", "-"];
  measured = JSON.parse(execFileSync(process.execPath, flags, { input: built.output[0].code, encoding: "utf8" }));
}, 60_000);

test("a frame of 1,000 moving objects allocates no more than a frame of 10", () => {
  expect(measured.few).toBeGreaterThan(0);
  // The smallest allocation is 12 bytes, so one for each object of any one kind would come to 3,000.
  expect(Math.abs(measured.many - measured.few)).toBeLessThan(1000);
});

test("a tab that is hidden for ten minutes stays flat in memory, and is right in its first frame back", () => {
  const { heapByMinute, hits, tick, x, bullets } = measured.hidden;
  // Keeping as little as 16 bytes for each update would come to 115 kB in the last six minutes.
  expect((heapByMinute[9] as number) - (heapByMinute[3] as number)).toBeLessThan(100_000);
  expect(36_000 - tick).toBeCloseTo(3.9, 1);
  expect(hits).toBe(12_000 - 2);
  expect(x).toBeCloseTo(tick + 0.5);
  expect(bullets).toHaveLength(5 + 20 + 2);
  expect(bullets[0]).toBeCloseTo(tick + 0.5);
});
