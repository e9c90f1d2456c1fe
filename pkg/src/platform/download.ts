import { extensions } from "../../duckdb/extensions.js";
import type { DuckDbFiles } from "./duckdb-files.js";

/** The size of the pinned duckdb-eh.wasm. Content-Length cannot give it, as hosts send the file compressed. */
const MODULE_BYTES = 34_242_586;
/** The size of DuckDB with this build's extensions. */
export const DUCKDB_BYTES = Object.values(extensions).reduce((total, { bytes }) => total + bytes, MODULE_BYTES);

export function compileCore(): Promise<WebAssembly.Module> {
  return retryPastCache((cache) => compile(new URL("../../wasm/dabble_core_bg.wasm", import.meta.url), cache));
}

/** Downloads DuckDB and its extensions side by side. An extension that does not arrive whole is left out. */
export async function loadDuckDb(onProgress: (loaded: number) => void = () => {}): Promise<DuckDbFiles> {
  let moduleBytes = 0;
  let extensionBytes = 0;
  const url = new URL("@duckdb/duckdb-wasm/dist/duckdb-eh.wasm", import.meta.url);
  const compiling = retryPastCache((cache) =>
    compile(url, cache, (loaded) => {
      moduleBytes = loaded;
      onProgress(moduleBytes + extensionBytes);
    }),
  );

  const arrived: DuckDbFiles["extensions"] = {};
  const downloads = Object.entries(extensions).map(async ([name, { url, bytes, integrity }]) => {
    arrived[name] = await retryPastCache(async (cache) => (await download(url, { cache, integrity })).arrayBuffer());
    extensionBytes += bytes;
    onProgress(moduleBytes + extensionBytes);
  });
  // Both must end before a failure is reported, or later progress would hide it.
  await Promise.allSettled([compiling, ...downloads]);
  return { module: await compiling, extensions: arrived };
}

export async function download(url: URL, options?: RequestInit): Promise<Response> {
  const response = await fetch(url, options);
  if (!response.ok) throw new Error(`${url.pathname} could not be downloaded (HTTP ${response.status}).`);
  return response;
}

/** Hosts let the browser keep an asset for ever, even one that arrived broken. The second try replaces that copy. */
export function retryPastCache<T>(load: (cache: RequestCache) => Promise<T>): Promise<T> {
  return load("default").catch(() => load("reload"));
}

async function compile(
  url: URL,
  cache: RequestCache,
  onProgress?: (loaded: number) => void,
): Promise<WebAssembly.Module> {
  const response = await download(url, { cache });
  if (onProgress) {
    let loaded = 0;
    const counter = new WritableStream<Uint8Array>({
      write({ length }) {
        loaded += length;
        onProgress(loaded);
      },
    });
    // Compiling reports a broken download.
    response
      .clone()
      .body?.pipeTo(counter)
      .catch(() => {});
  }
  // The browser keeps optimised code only for a response as it came. Hosts that do not know wasm need its type stated.
  const headers = { "content-type": "application/wasm" };
  const isTyped = response.headers.get("content-type") === headers["content-type"];
  return WebAssembly.compileStreaming(isTyped ? response : new Response(response.body, { headers }));
}
