import { join } from "node:path";
import { defineConfig } from "vitest/config";

// Every wait is on a condition, so these limits matter only to a test that is failing.
export default defineConfig({
  root: join(import.meta.dirname, "../.."),
  cacheDir: "demo/target/vitest",
  test: {
    include: ["*/e2e/*.test.ts"],
    fileParallelism: false,
    // Playwright is slow to load, and the pages and servers are processes of their own.
    isolate: false,
    testTimeout: 180_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 60_000, interval: 100 } },
  },
});
