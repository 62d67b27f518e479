import { defineConfig } from "vitest/config";

export default defineConfig({
  root: import.meta.dirname,
  cacheDir: "../../node_modules/.vite",
  test: {
    // A process for each file doubles the cost, and the client keeps no state in its modules.
    isolate: false,
    restoreMocks: true,
    unstubGlobals: true,
  },
});
