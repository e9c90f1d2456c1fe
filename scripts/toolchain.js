// Finds or installs the tools that turn core into wasm.
import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { CACHE, output, ROOT, run, TaskError, which } from "./shell.js";

export const WASM_TARGET = "wasm32-unknown-unknown";
const CONDA_RUST = "1.96.0";

/**
 * The environment in which cargo can build wasm: with the Rust on PATH if it has the target or rustup can add it,
 * else with conda-forge's.
 * @returns {NodeJS.ProcessEnv}
 */
export function wasmRust() {
  const libraries = output("rustc", ["--print", "target-libdir", "--target", WASM_TARGET]);
  if (libraries && existsSync(libraries)) return {};

  const prefix = path.join(CACHE, `rust-${CONDA_RUST}`);
  if (!existsSync(path.join(prefix, "lib", "rustlib", WASM_TARGET))) {
    console.log(`Adding Rust's ${WASM_TARGET} target`);
    if (output("rustup", ["target", "add", WASM_TARGET]) !== undefined) return {};
    const conda = which("micromamba", "mamba", "conda");
    if (!conda) {
      throw new TaskError(
        libraries
          ? `Rust has no ${WASM_TARGET} target. Run \`rustup target add ${WASM_TARGET}\`, or install micromamba.`
          : "Building Dabble needs Rust. Install it from https://rustup.rs, and try again.",
      );
    }
    const packages = [`rust=${CONDA_RUST}`, `rust-std-${WASM_TARGET}=${CONDA_RUST}`];
    run(conda, ["create", "-q", "-y", "-p", prefix, "-c", "conda-forge", ...packages]);
  }
  return { PATH: path.join(prefix, "bin") + path.delimiter + process.env.PATH };
}

/**
 * The wasm-bindgen program, which must be of the same version as the crate in Cargo.lock.
 * @param {NodeJS.ProcessEnv} rust
 */
export function wasmBindgen(rust) {
  const lock = readFileSync(path.join(ROOT, "Cargo.lock"), "utf8");
  const version = lock.match(/name = "wasm-bindgen"\r?\nversion = "(.+)"/)?.[1];
  if (!version) throw new TaskError("Cargo.lock does not list wasm-bindgen.");
  if (output("wasm-bindgen", ["--version"]) === `wasm-bindgen ${version}`) return "wasm-bindgen";

  const root = path.join(CACHE, `wasm-bindgen-${version}`);
  const program = path.join(root, "bin", "wasm-bindgen");
  if (!existsSync(program)) {
    const args = ["wasm-bindgen-cli", "--version", version, "--locked", "--bin", "wasm-bindgen", "--root", root];
    // It runs for a few seconds a build, so compiling it quickly matters more than optimising it.
    run("cargo", ["install", ...args], { ...rust, CARGO_PROFILE_RELEASE_OPT_LEVEL: "0" });
  }
  return program;
}

/** Installs rustfmt and clippy, which rustup's minimal profile lacks. */
export function ensureRustLinters() {
  if (["fmt", "clippy"].every((command) => output("cargo", [command, "--version"]))) return;
  if (!which("rustup")) throw new TaskError("The checks need Rust, with rustfmt and clippy.");
  run("rustup", ["component", "add", "rustfmt", "clippy"]);
}
