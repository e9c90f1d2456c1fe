import * as duckdb from "../../duckdb/browser.js";
import { compileCore, loadDuckDb } from "./download.js";
import type { Platform } from "./platform.js";

// Saved now, because the sandbox replaces the global while a statement runs.
const Request = XMLHttpRequest;

export const platform: Platform = {
  duckdb,
  compileCore,
  loadDuckDb,
  packageSource: async () => (await import("../github/browser-source.js")).browserSource,
  loadPyodide: async (config) => (await import("./pyodide.js")).loadBundledPyodide(config),
  readAsset(url) {
    const request = new Request();
    request.open("GET", url, false);
    request.responseType = "arraybuffer";
    request.send();
    if (request.status !== 200) throw new Error(`${url.pathname} could not be downloaded (HTTP ${request.status}).`);
    return request.response;
  },
};
