import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { type BuildOptions, build } from "rolldown";
import { beforeAll, describe, expect, test } from "vitest";
import configs from "../../rolldown.config.ts";
import type { Json } from "../catalog/support/vectors.ts";
import { catalogCrowd, packedCrowd } from "./crowd.ts";

const cwd = fileURLToPath(new URL("../../../", import.meta.url));
const bundle = async (config: BuildOptions) => (await build({ ...config, cwd, write: false })).output[0].code;
const probe = await bundle({
  input: "web/test/feel/memory-probe.ts",
  platform: "node",
  output: { format: "cjs", minify: true },
});

function measure(task: object): Json {
  // Compiling on the main thread makes the moment at which the code is warm the same on a busy machine.
  const flags = ["--expose-gc", "--no-concurrent-recompilation", "--eval", probe];
  return JSON.parse(execFileSync(process.execPath, flags, { input: JSON.stringify(task), encoding: "utf8" }));
}

describe.each([
  { wire: "packed", config: configs[0], crowd: packedCrowd },
  { wire: "catalog", config: configs[1], crowd: catalogCrowd },
])("the $wire client, with twelve types that move", ({ config, crowd }) => {
  let [many, few]: Json[] = [];

  beforeAll(async () => {
    [many, few] = measure({ runtime: await bundle(config as BuildOptions), recordings: [crowd(50), crowd(1)] });
  }, 60_000);

  test("shows all of them on their way, and reaches the updates in its frames", () => {
    expect(many.reached).toBeGreaterThan(40);
    expect(many.view.entities.Type5).toHaveLength(50);
    const { f0x5: x, f3angle5: angle, f6heat5: heat } = many.view.entities.Type5[49];
    expect(x).not.toBeCloseTo(heat);
    expect(angle).not.toBeCloseTo(heat);
  });

  test.each([
    ["between two updates", "between"],
    ["that reaches an update", "reaching"],
  ])("allocates no more for 600 objects in a frame %s than for 12 in a plain frame", (_, frame) => {
    expect(few.between).toBeGreaterThan(0);
    // The smallest allocation is 12 bytes, so one for each object of any one type would come to 588.
    expect(many[frame] - few.between).toBeLessThan(500);
  });
});

test("a tab that is hidden for ten minutes stays flat in memory, and is right in its first frame back", () => {
  const { heapByMinute, hits, tick, x, bullets } = measure({});
  // Keeping as little as 16 bytes for each update would come to 115 kB in the last six minutes.
  expect((heapByMinute[9] as number) - (heapByMinute[3] as number)).toBeLessThan(100_000);
  expect(36_000 - tick).toBeCloseTo(3.9, 1);
  expect(hits).toBe(12_000 - 2);
  expect(x).toBeCloseTo(tick + 0.5);
  expect(bullets).toHaveLength(5 + 20 + 2);
  expect(bullets[0]).toBeCloseTo(tick + 0.5);
}, 60_000);
