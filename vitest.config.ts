import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["tests/{api,conformance,differential,lessons}/**/*.test.ts", "web/src/**/*.test.ts"],
    // Tests run the built package as Node loads it, and share its compiled wasm between files.
    server: { deps: { external: [/\/pkg\/(dist|wasm)\//] } },
    isolate: false,
    maxWorkers: 2,
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
