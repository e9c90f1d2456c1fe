import { defineConfig } from "vite";

export default defineConfig({
  // Relative addresses let the site live under any sub-path.
  base: "./",
  // DuckDB-Wasm's bundle holds calls to eval that Dabble never reaches.
  worker: { format: "es", rolldownOptions: { checks: { eval: false } } },
  build: {
    // The first browsers with light-dark(), which every colour token uses.
    cssTarget: ["chrome123", "firefox120", "safari17.5"],
    // The browser tests hold the first load to its budget.
    chunkSizeWarningLimit: 2000,
    reportCompressedSize: false,
    // The page's policy refuses to fetch data: addresses.
    assetsInlineLimit: 0,
    rolldownOptions: {
      // Libraries say "use client" to React's server, and there is none.
      checks: { moduleLevelDirective: false },
    },
  },
  server: { watch: { ignored: ["**/target/**"] } },
});
