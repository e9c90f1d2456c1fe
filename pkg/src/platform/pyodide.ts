// Pyodide in a browser, from the page's own origin. Left to itself it would look for its files by their original names.
import { loadPyodide, type PyodideAPI } from "pyodide";
// @ts-expect-error The package has no types for this file, which its guide to bundlers says to import.
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { download } from "./download.js";

/** Downloaded here, because Pyodide waits for ever on a file that fails to arrive. */
async function downloadToBlobUrl(url: URL, type: string): Promise<string> {
  return URL.createObjectURL(new Blob([await (await download(url)).blob()], { type }));
}

export async function loadBundledPyodide(config: Parameters<typeof loadPyodide>[0]): Promise<PyodideAPI> {
  const [wasm, stdLibURL, lockFileURL] = await Promise.all([
    downloadToBlobUrl(new URL("pyodide/pyodide.asm.wasm", import.meta.url), "application/wasm"),
    downloadToBlobUrl(new URL("pyodide/python_stdlib.zip", import.meta.url), "application/zip"),
    downloadToBlobUrl(new URL("pyodide/pyodide-lock.json", import.meta.url), "application/json"),
  ]);
  try {
    // The wasm's name is appended to indexURL, where it falls into the fragment.
    return await loadPyodide({ ...config, createPyodideModule, indexURL: `${wasm}#`, stdLibURL, lockFileURL });
  } finally {
    for (const url of [wasm, stdLibURL, lockFileURL]) URL.revokeObjectURL(url);
  }
}
