import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    globalSetup: ["test/support/global-setup.ts"],
    maxWorkers: "100%",
    testTimeout: 120_000,
    hookTimeout: 300_000,
    // The tests run the built package as Node loads it, not as Vite would transform it.
    server: { deps: { external: [/\/dist\//] } },
  },
});
