import { defineConfig } from "vitest/config";

export default defineConfig({
  root: import.meta.dirname,
  cacheDir: "../../node_modules/.vite",
  test: {
    // A process for each file is slow to start and warm, and the client keeps no state in its modules.
    isolate: false,
    restoreMocks: true,
    unstubGlobals: true,
  },
});
