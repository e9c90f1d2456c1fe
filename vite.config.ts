import { defineConfig } from "vite";

export default defineConfig({
  // Relative addresses let the site live under any sub-path.
  base: "./",
  worker: { format: "es" },
  build: {
    // The first browsers with light-dark(), which every colour token uses.
    cssTarget: ["chrome123", "firefox120", "safari17.5"],
    // The browser tests hold the first load to its budget.
    chunkSizeWarningLimit: 2000,
    reportCompressedSize: false,
  },
  server: { watch: { ignored: ["**/target/**"] } },
});
