import { readFileSync } from "node:fs";
import { defineConfig } from "vite";
import { VitePWA } from "vite-plugin-pwa";

export default defineConfig({
  // Relative addresses let the site live under any sub-path.
  base: "./",
  plugins: [
    {
      name: "licence",
      generateBundle() {
        for (const name of ["LICENSE", "NOTICE"]) {
          this.emitFile({ type: "asset", fileName: `${name}.txt`, source: readFileSync(name) });
        }
      },
    },
    VitePWA({
      manifest: false,
      injectRegister: false,
      workbox: {
        globPatterns: ["**/*"],
        // Python is kept only once it has been used.
        globIgnores: ["assets/{pyodide,python_stdlib}*"],
        runtimeCaching: [
          // The project that `dabble serve` offers.
          { urlPattern: /\/folder\.json$/, handler: "NetworkOnly" },
          {
            urlPattern: /\/assets\/(pyodide|python_stdlib)[^/]*$/,
            handler: "CacheFirst",
            options: { cacheName: "python", expiration: { maxEntries: 8 } },
          },
        ],
        // DuckDB's wasm is 34 MB.
        maximumFileSizeToCacheInBytes: 50_000_000,
        ignoreURLParametersMatching: [/./],
        // The page has one address, and others under its path may belong to the host.
        navigateFallback: null,
        // The first visit works offline too, without a reload.
        clientsClaim: true,
        inlineWorkboxRuntime: true,
      },
    }),
  ],
  // DuckDB-Wasm's bundle holds calls to eval that Dabble never reaches, and Pyodide's holds code for Node.
  worker: {
    format: "es",
    rolldownOptions: {
      external: [/^node:/],
      checks: { eval: false, commonJsVariableInEsm: false, ineffectiveDynamicImport: false },
    },
  },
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
