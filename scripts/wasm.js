// Builds core into pkg/wasm.
import { createHash } from "node:crypto";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import path from "node:path";
import { ROOT, run } from "./shell.js";
import { WASM_TARGET, wasmBindgen, wasmCargo } from "./toolchain.js";

const OUT = path.join(ROOT, "pkg", "wasm");
const STAMP = path.join(OUT, ".built-from");
// The reset function gives a fresh instance after a panic.
const BINDGEN_FLAGS = ["--target", "web", "--omit-default-module-path", "--experimental-reset-state-function"];
// wasm-opt is left out: after link-time optimisation it saves under 1% of the gzipped size, and no time.
const RELEASE_FLAGS = ["--remove-name-section", "--remove-producers-section"];

/**
 * pkg/wasm changes only once every stage has succeeded, so a failed build leaves the last good one.
 * @param {"release" | "wasm-dev"} profile
 */
export function buildWasm(profile) {
  const { cargo, env } = wasmCargo();
  const targetDir = path.resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target");
  // As a cdylib alone: with the crate's rlib beside it, cargo would skip link-time optimisation.
  const crate = ["-p", "dabble-core", "--lib", "--crate-type", "cdylib"];
  run(cargo, ["rustc", ...crate, "--target", WASM_TARGET, "--profile", profile, "--target-dir", targetDir], env);

  const compiled = path.join(targetDir, WASM_TARGET, profile, "dabble_core.wasm");
  const flags = [...BINDGEN_FLAGS, ...(profile === "release" ? RELEASE_FLAGS : [])];
  const stamp = createHash("sha256").update(readFileSync(compiled)).update(flags.join()).digest("hex");
  if (existsSync(STAMP) && readFileSync(STAMP, "utf8") === stamp) return;

  mkdirSync(OUT, { recursive: true });
  const staging = mkdtempSync(path.join(OUT, ".staging-"));
  try {
    run(wasmBindgen(), [compiled, ...flags, "--out-dir", staging]);
    for (const name of readdirSync(staging)) {
      if (name === "snippets") rmSync(path.join(OUT, name), { recursive: true, force: true });
      renameSync(path.join(staging, name), path.join(OUT, name));
    }
    writeFileSync(STAMP, stamp);
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
}
