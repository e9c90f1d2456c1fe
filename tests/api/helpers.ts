import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { openWorkspace } from "dabble";
import { strToU8, zipSync } from "fflate";
import { onTestFinished } from "vitest";

export const NOW = "2024-07-10 12:00:00";
export const PROJECT = { "dbt_project.yml": "name: shop\nprofile: shop\n" };

/** A workspace that closes with the test. */
export async function open(files = {}, options = {}) {
  const workspace = await openWorkspace({ files: { ...PROJECT, ...files }, now: NOW, offline: true, ...options });
  onTestFinished(() => workspace.close());
  return workspace;
}

export const scenarioOf = (files, steps = [], more = {}) => ({
  version: 1,
  now: NOW,
  files: { ...PROJECT, ...files },
  steps,
  ...more,
});

export const rowsOf = async (workspace, sql) => (await workspace.sql(sql)).rows;

/** A folder that goes with the test. */
export function folderOf(files) {
  const folder = mkdtempSync(path.join(tmpdir(), "dabble-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    writeFileSync(path.join(folder, name), content);
  }
  return folder;
}

export const zip = (files) =>
  zipSync(
    Object.fromEntries(
      Object.entries(files).map(([name, file]) => [name, typeof file === "string" ? strToU8(file) : file]),
    ),
  );

export const MAIN = path.resolve("pkg/dist/cli/main.js");

/** Runs the command, and resolves however it ends. */
export const dabble = (...args) =>
  new Promise((resolve) => {
    execFile(process.execPath, [MAIN, ...args], (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, stdout, stderr }),
    );
  });
