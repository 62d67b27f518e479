import { defineConfig } from "vitest/config";

// Every wait is on a condition, so these limits matter only to a test that is failing or has much to download.
export default defineConfig({
  root: import.meta.dirname,
  cacheDir: "../target/vitest",
  test: {
    reporters: "verbose",
    bail: 1,
    testTimeout: 900_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 60_000, interval: 100 } },
  },
});
