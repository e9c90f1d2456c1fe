import { defineConfig } from "vitest/config";
import { hasExtensions } from "./tests/extensions/builds.ts";

export default defineConfig({
  test: {
    include: [
      "tests/{api,conformance,differential,docs,lessons}/**/*.test.ts",
      "web/src/**/*.test.ts",
      ...(hasExtensions ? ["tests/extensions/*.test.ts"] : []),
    ],
    // Tests run the built package as Node loads it, and share its compiled wasm between files.
    server: { deps: { external: [/\/pkg\/(dist|wasm)\//] } },
    isolate: false,
    maxWorkers: 2,
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
