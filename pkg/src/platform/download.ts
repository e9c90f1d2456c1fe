/** The size of the pinned duckdb-eh.wasm. Content-Length cannot give it, as hosts send the file compressed. */
export const DUCKDB_BYTES = 34_242_586;

export function compileCore(): Promise<WebAssembly.Module> {
  return compile(new URL("../../wasm/dabble_core_bg.wasm", import.meta.url));
}

export function compileDuckDb(onProgress?: (loaded: number) => void): Promise<WebAssembly.Module> {
  return compile(new URL("@duckdb/duckdb-wasm/dist/duckdb-eh.wasm", import.meta.url), onProgress);
}

export async function download(url: URL): Promise<Response> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url.pathname} could not be downloaded (HTTP ${response.status}).`);
  return response;
}

async function compile(url: URL, onProgress?: (loaded: number) => void): Promise<WebAssembly.Module> {
  const response = await download(url);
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
