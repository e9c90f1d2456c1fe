/// <reference lib="esnext.disposable" preserve="true" />
// Core's types, as generated from its Rust.
export type * from "../wasm/dabble_core.js";
export type { Event as RunEvent } from "../wasm/dabble_core.js";
