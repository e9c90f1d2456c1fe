// What the build scripts share. They run before `npm install`, so they use Node's own modules only.
import { spawnSync } from "node:child_process";
import { accessSync, constants, existsSync, mkdirSync, renameSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";

export const ROOT = path.resolve(import.meta.dirname, "..");
export const OFFLINE = process.env.DABBLE_OFFLINE === "1";
/** Tools and downloads live outside the checkout, so every clone shares them. */
export const CACHE = path.resolve(
  process.env.DABBLE_CACHE || path.join(process.env.XDG_CACHE_HOME || path.join(homedir(), ".cache"), "dabble"),
);

/** A failure that its message explains: shown without a stack. */
export class TaskError extends Error {}

/**
 * The folder that a variable names, if it is set. A relative path starts where npm was called.
 * @param {string} variable
 */
export function namedFolder(variable) {
  const given = process.env[variable];
  if (!given) return undefined;
  const folder = path.resolve(process.env.INIT_CWD ?? ".", given);
  if (!existsSync(folder)) throw new TaskError(`${variable} names ${folder}, which does not exist.`);
  return folder;
}

/**
 * Renamed into place, so that another build never reads half a file.
 * @param {string} file
 * @param {Uint8Array} bytes
 */
export function keepInCache(file, bytes) {
  const part = `${file}.${process.pid}.part`;
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(part, bytes);
  renameSync(part, file);
}

/**
 * Runs a program in the checkout, showing its output, and throws if it fails.
 * @param {string} program
 * @param {string[]} args
 * @param {NodeJS.ProcessEnv} [env] added to this process's environment
 */
export function run(program, args, env = {}) {
  const { status, error } = spawnSync(program, args, { cwd: ROOT, stdio: "inherit", env: { ...process.env, ...env } });
  if (status !== 0) throw new TaskError(`${[program, ...args].join(" ")} failed${error ? `: ${error.message}` : ""}`);
}

/**
 * Runs a program that npm installed.
 * @param {string} name
 * @param {string[]} args
 * @param {NodeJS.ProcessEnv} [env]
 */
export function runLocal(name, args, env) {
  run(path.join(ROOT, "node_modules", ".bin", name), args, env);
}

/**
 * What a program prints, or undefined if it fails.
 * @param {string} program
 * @param {string[]} args
 * @param {NodeJS.ProcessEnv} [env]
 */
export function output(program, args, env = {}) {
  const { status, stdout } = spawnSync(program, args, { cwd: ROOT, encoding: "utf8", env: { ...process.env, ...env } });
  return status === 0 ? stdout.trim() : undefined;
}

/**
 * The full path of the first of these programs on PATH.
 * @param {string[]} names
 */
export function which(...names) {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  return names.flatMap((name) => folders.map((folder) => path.join(folder, name))).find(isExecutable);
}

/** @param {string} file */
export function isExecutable(file) {
  try {
    accessSync(file, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
