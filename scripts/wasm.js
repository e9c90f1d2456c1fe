// Builds core into pkg/wasm. Recent builds are kept in the cache, so that another clone, `npm pack` or an install from
// git does not spend minutes compiling the same sources again.
import { createHash } from "node:crypto";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
} from "node:fs";
import path from "node:path";
import { CACHE, output, ROOT, run } from "./shell.js";
import { WASM_TARGET, wasmBindgen, wasmRust } from "./toolchain.js";

/** @typedef {"release" | "wasm-dev"} Profile */

const OUT = path.join(ROOT, "pkg", "wasm");
const BUILDS_KEPT = 10;
const CARGO_FLAGS = ["-p", "dabble-wasm", "--lib", "--target", WASM_TARGET];
// The reset function gives a fresh instance after a panic.
const BINDGEN_FLAGS = ["--target", "web", "--omit-default-module-path", "--experimental-reset-state-function"];
// wasm-opt is left out: after link-time optimisation it saves under 1% of the gzipped size, and no time.
const RELEASE_FLAGS = ["--remove-name-section", "--remove-producers-section"];
const COMPILER_SETTING = /^(RUSTC|RUSTFLAGS|CARGO_(BUILD_RUST|ENCODED_|PROFILE_|TARGET_WASM32_).*)$/;

/**
 * pkg/wasm changes only once every stage has succeeded, so a failed build leaves the last good one.
 * @param {Profile} profile
 */
export function buildWasm(profile) {
  const rust = wasmRust();
  const builds = path.join(CACHE, "core", profile);
  const inputs = hashInputs(rust);
  const kept = path.join(builds, inputs);
  if (existsSync(kept)) {
    utimesSync(kept, new Date(), new Date());
    return install(kept);
  }

  const compiled = compile(profile, rust);
  const flags = [...BINDGEN_FLAGS, ...(profile === "release" ? RELEASE_FLAGS : [])];
  mkdirSync(builds, { recursive: true });
  const staging = mkdtempSync(path.join(builds, "staging-"));
  run(wasmBindgen(rust), [compiled, ...flags, "--out-name", "dabble_core", "--out-dir", staging]);
  install(staging);
  // After an edit during the build, there is no telling which text was compiled.
  if (hashInputs(rust) === inputs && !existsSync(kept)) renameSync(staging, kept);
  forgetOldest(builds);
}

/**
 * @param {Profile} profile
 * @param {NodeJS.ProcessEnv} rust
 */
function compile(profile, rust) {
  const targetDir = path.resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target");
  run("cargo", ["build", ...CARGO_FLAGS, "--profile", profile, "--target-dir", targetDir], rust);
  return path.join(targetDir, WASM_TARGET, profile, "dabble_wasm.wasm");
}

/**
 * The sources, the lock file, the flags and the compiler. Nothing here depends on where the checkout is.
 * @param {NodeJS.ProcessEnv} rust
 */
function hashInputs(rust) {
  const sources = readdirSync(path.join(ROOT, "core"), { recursive: true, encoding: "utf8" })
    .map((name) => path.join("core", name))
    .filter((file) => !path.basename(file).startsWith(".") && statSync(path.join(ROOT, file)).isFile());
  const files = ["Cargo.toml", "Cargo.lock", ".cargo/config.toml", ...sources.sort()];
  const inputs = [
    output("rustc", ["-vV"], rust),
    [CARGO_FLAGS, BINDGEN_FLAGS, RELEASE_FLAGS],
    Object.entries(process.env)
      .filter(([name]) => COMPILER_SETTING.test(name))
      .sort(),
    files.map((file) => [file, readFileSync(path.join(ROOT, file), "base64")]),
  ];
  return createHash("sha256").update(JSON.stringify(inputs)).digest("hex");
}

/** @param {string} build */
function install(build) {
  rmSync(OUT, { recursive: true, force: true });
  mkdirSync(OUT);
  cpSync(build, OUT, { recursive: true });
}

/** @param {string} builds */
function forgetOldest(builds) {
  const newestFirst = readdirSync(builds)
    .map((name) => path.join(builds, name))
    .sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs);
  for (const build of newestFirst.slice(BUILDS_KEPT)) rmSync(build, { recursive: true, force: true });
}
