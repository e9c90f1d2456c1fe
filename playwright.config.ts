import { defineConfig } from "@playwright/test";
import { findChromium } from "./scripts/browsers.js";
import { hasExtensions } from "./tests/extensions/builds.ts";

const port = Number(process.env.DABBLE_TEST_PORT ?? 4319);
// The production build, under a sub-path as a static host might put it.
const base = "/some/sub/path/";
const baseURL = `http://127.0.0.1:${port}${base}`;

export default defineConfig({
  testDir: "tests/browser",
  testIgnore: hasExtensions ? [] : ["extensions.spec.ts", "warehouses.spec.ts"],
  outputDir: "target/playwright",
  fullyParallel: true,
  forbidOnly: true,
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  reporter: "list",
  use: {
    baseURL,
    viewport: { width: 1440, height: 900 },
    actionTimeout: 30_000,
    // Or each test would fill the offline cache. A test of that turns it back on.
    serviceWorkers: "block",
    screenshot: "only-on-failure",
    launchOptions: { executablePath: findChromium() },
  },
  webServer: {
    command: `npx vite preview --host 127.0.0.1 --port ${port} --strictPort --base ${base}`,
    url: baseURL,
  },
});
